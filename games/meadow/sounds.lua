-- What the meadow sounds like. Every effect comes from the synthesiser.

local SCALE = { 0, 2, 4, 7, 9 } -- pentatonic, so that any run of chimes suits the music
local PERCHES = { { -18, 6, -8 }, { 16, 6, 12 }, { 8, 6, -22 }, { -14, 6, 14 } }

local sounds = {}

---A buzzing throat, through one resonance of the mouth.
local function formant(frequency, volume)
    return {
        wave = "saw",
        frequency = 330,
        end_frequency = 280,
        volume = volume,
        attack = 0.06,
        hold = 0.35,
        decay = 0.35,
        vibrato = 0.7,
        tremolo = 0.6,
        waver_rate = 11,
        noise = 0.12,
        low_pass = frequency * 0.85,
        end_low_pass = frequency * 1.1,
        high_pass = frequency * 0.7,
        resonance = 0.85,
    }
end

local function glide(from, to, delay, hold)
    return {
        frequency = from,
        end_frequency = to,
        volume = 0.2,
        delay = delay,
        attack = 0.015,
        hold = hold,
        decay = 0.06,
        noise = 0.04,
    }
end

local function puff(delay, decay, low_pass)
    return {
        wave = "noise",
        volume = 0.9,
        delay = delay,
        attack = 0.02,
        decay = decay,
        low_pass = low_pass,
        end_low_pass = low_pass / 2,
        high_pass = 150,
        resonance = 0.5,
    }
end

local function fanfare(notes, note_length)
    return {
        wave = "triangle",
        frequency = 392,
        volume = 0.3,
        notes = notes,
        note_length = note_length,
        hold = #notes * note_length,
        decay = 1,
        vibrato = 0.12,
    }
end

function sounds.define()
    local define, layers = reel.sound.define, reel.sound.define_layers
    layers("bleat", { formant(850, 0.25), formant(1900, 0.2) })
    layers(
        "whistle",
        { glide(1400, 2500, 0, 0.12), glide(1500, 2300, 0.24, 0.1), glide(2300, 1500, 0.37, 0.2) }
    )
    layers(
        "bird",
        { glide(3200, 4300, 0, 0), glide(3400, 4500, 0.12, 0), glide(4600, 3100, 0.26, 0.06) }
    )
    layers("snort", { puff(0, 0.3, 900), puff(0.4, 0.45, 750) })
    layers("chime", {
        { frequency = 784, volume = 0.25, decay = 1 },
        { frequency = 784 * 3, volume = 0.06, decay = 0.4 },
    })
    define("gallop", {
        frequency = 85,
        volume = 0.8,
        noise = 0.7,
        low_pass = 400,
        attack = 0.1,
        hold = 0.9,
        decay = 0.5,
        tremolo = 1,
        waver_rate = 9,
    })
    define(
        "leap",
        { wave = "triangle", frequency = 200, end_frequency = 520, volume = 0.2, decay = 0.25 }
    )
    define("wind", {
        wave = "noise",
        volume = 0.12,
        hold = 5,
        loop = true,
        low_pass = 450,
        tremolo = 0.6,
        waver_rate = 0.2,
    })
    define("won", fanfare({ 0, 4, 7, 12, 7, 12, 16 }, 0.12))
    define("lost", fanfare({ 7, 3, 0, -5 }, 0.28))
end

---@param shepherd Shepherd
function sounds.begin(shepherd)
    reel.sound.listen(shepherd.body.entity)
    reel.sound.stop_bus("interface", 0.2)
    reel.sound.music("music/grazing.mid")
    reel.sound.play("wind", { bus = "ambience", loop = true, fade = 1 })
    local calls = 0
    reel.every(2.3, function()
        calls = calls + 1
        local perch = PERCHES[calls * calls % 7 % #PERCHES + 1]
        reel.sound.play_at("bird", perch, { bus = "ambience", vary = 0.2 })
    end)
end

---A sheep bleats now and then, and often when it is frightened. Each has a voice of its own.
---@param sheep Sheep
function sounds.bleat(sheep, index)
    local rest = sheep.alarm > 0.7 and 3 + index / 3 or 22 + 2 * index
    sheep.bleated = sheep.bleated or reel.time() + index * 3.7 % 23 - rest
    if reel.time() - sheep.bleated > rest then
        sheep.bleated = reel.time()
        local pitch = 0.8 + index * 5 % 12 / 24
        sheep.body.entity:play_sound("bleat", { pitch = pitch, vary = 0.04, radius = 4, limit = 4 })
    end
end

---Walking and running both start as one foot lands, and the other lands half way through.
function sounds.footsteps(entity)
    local is_going = entity:clip() == "Walk" or entity:clip() == "Run"
    if is_going and (entity:clip_passed(0) or entity:clip_passed(entity:clip_length() / 2)) then
        reel.sound.play("synth:step", { volume = 0.3, vary = 0.15 })
    end
end

---A higher note for each sheep that is already home.
function sounds.count_sheep(home)
    local semitones = 12 * math.floor(home / #SCALE) + SCALE[home % #SCALE + 1] - 12
    reel.sound.play("chime", { pitch = 2 ^ (semitones / 12), bus = "interface" })
end

function sounds.count_down(seconds, dt)
    if seconds < 11 and math.ceil(seconds - dt) < math.ceil(seconds) then
        reel.sound.play("synth:click", { bus = "interface" })
    end
end

---@param outcome "won"|"lost"
function sounds.finish(outcome)
    reel.sound.music(nil, { fade = 0.4 })
    reel.sound.play(outcome, { bus = "interface", delay = 0.3 })
    reel.after(3, function()
        reel.sound.music("music/grazing.mid", { fade = 2 })
    end)
end

return sounds
