-- What the flight sounds like. Every effect comes from the synthesiser.

local cues = {}
---@type reel.voice, reel.voice
local jet, gurgle

local function noise(volume, decay, from, to)
    return { wave = "noise", volume = volume, decay = decay, low_pass = from, end_low_pass = to }
end

local function slide(wave, volume, decay, from, to)
    return { wave = wave, volume = volume, decay = decay, frequency = from, end_frequency = to }
end

local function loop(tone)
    tone.loop, tone.hold = true, 2
    return tone
end

local function fanfare(notes, note_length)
    return {
        wave = "saw",
        frequency = 293.7,
        volume = 0.25,
        notes = notes,
        note_length = note_length,
        hold = #notes * note_length,
        decay = 1.4,
        vibrato = 0.15,
        low_pass = 2200,
    }
end

local function growl(frequency, volume)
    local tone = slide("saw", volume, 0.9, frequency, frequency * 0.6)
    tone.attack, tone.hold, tone.noise = 0.25, 0.6, 0.35
    tone.tremolo, tone.waver_rate = 0.6, 23
    tone.low_pass, tone.end_low_pass, tone.resonance = 1300, 350, 0.7
    return tone
end

function cues.define()
    local define, layers = reel.sound.define, reel.sound.define_layers
    define(
        "engine",
        loop { wave = "saw", frequency = 73, volume = 0.1, noise = 0.5, low_pass = 380 }
    )
    define("jet", loop { wave = "noise", volume = 0.22, low_pass = 4200, high_pass = 900 })
    define(
        "gurgle",
        loop {
            frequency = 260,
            volume = 0.16,
            vibrato = 7,
            waver_rate = 13,
            noise = 0.3,
            low_pass = 900,
        }
    )
    define("soak", slide("sine", 0.16, 0.06, 700, 1100))
    define("pulse", slide("square", 0.12, 0.22, 950, 210))
    define("lob", slide("sine", 0.4, 0.3, 160, 520))
    define("denied", slide("square", 0.1, 0.12, 140, 110))
    define("tide", { frequency = 587, volume = 0.12, notes = { 0, 7 }, hold = 0.1, decay = 0.7 })
    define("shimmer", {
        wave = "triangle",
        frequency = 587,
        volume = 0.25,
        notes = { 0, 5, 7, 12, 17 },
        note_length = 0.05,
        hold = 0.2,
    })
    define("dive", {
        wave = "saw",
        frequency = 1250,
        end_frequency = 380,
        volume = 0.1,
        attack = 0.2,
        hold = 0.5,
        decay = 0.5,
        low_pass = 2400,
    })
    define("rumble", {
        wave = "noise",
        volume = 1.6,
        attack = 2.5,
        hold = 2.5,
        decay = 2.5,
        low_pass = 110,
        end_low_pass = 420,
        tremolo = 0.4,
    })
    layers("burst", { noise(0.7, 0.55, 3800, 250), slide("sine", 0.6, 0.35, 210, 50) })
    layers("struck", { noise(0.7, 0.3, 2400, 300), slide("square", 0.25, 0.25, 130, 45) })
    layers("eruption", { noise(0.9, 1.7, 700, 3200), slide("sine", 0.9, 0.7, 95, 32) })
    layers("roar", { growl(98, 0.4), growl(139, 0.25) })
    define("won", fanfare({ 0, 7, 12, 16, 14, 16, 19, 24 }, 0.13))
    define("lost", fanfare({ 7, 3, 1, -5 }, 0.32))
end

function cues.begin()
    reel.sound.stop_bus("interface", 0.2)
    reel.sound.music("music/flight.mid", { fade = 0.3 })
    jet = reel.sound.play("jet", { loop = true, volume = 0 })
    gurgle = reel.sound.play("gurgle", { loop = true, volume = 0 })
end

function cues.play(name, pitch)
    reel.sound.play(name, { pitch = pitch, limit = 3 })
end

---The jet's hiss falls with its pressure, and the siphon's gurgle rises as the tank fills.
---@param tank reel.stream_status
function cues.pump(tank, is_drawing)
    jet.volume = reel.approach(jet.volume, tank.flowing and 1 or 0, 0.3)
    jet.pitch = 0.6 + 0.5 * tank.level
    gurgle.volume = reel.approach(gurgle.volume, is_drawing and 1 or 0, 0.1)
    gurgle.pitch = 0.7 + 0.9 * tank.level
end

---@param outcome "won"|"lost"
function cues.finish(outcome)
    jet:stop(0.2)
    gurgle:stop(0.2)
    reel.sound.music(nil, { fade = 0.5 })
    reel.sound.play(outcome, { bus = "interface", delay = 0.6 })
    if outcome == "won" then
        reel.after(3.5, function()
            reel.sound.music("music/flight.mid", { fade = 2 })
        end)
    end
end

return cues
