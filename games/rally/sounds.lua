-- What Rally sounds like, and its two effects. Every sound comes from the synthesiser.

local CRASH_SPEED = 3

local sounds = {}

---An engine at 3000 rpm: its firing note, a beat an octave under that, and the rasp of its exhaust.
local function motor(name, firing, brightness, lumpiness)
    local function held(tone)
        tone.hold, tone.loop = 1, true
        return tone
    end
    reel.sound.define_layers(name, {
        held {
            wave = "saw",
            frequency = firing,
            volume = 0.17,
            low_pass = brightness,
            resonance = 0.4,
        },
        held {
            wave = "square",
            frequency = firing / 2,
            volume = 0.14,
            duty = 0.28,
            low_pass = brightness / 2,
            tremolo = lumpiness,
            waver_rate = math.floor(firing / 4),
        },
        held {
            wave = "noise",
            volume = 0.13,
            tremolo = 0.9,
            waver_rate = firing / 2,
            low_pass = brightness * 1.4,
        },
    })
end

local function fanfare(notes, note_length)
    return {
        wave = "square",
        frequency = 330,
        volume = 0.16,
        notes = notes,
        note_length = note_length,
        hold = #notes * note_length,
        decay = 0.9,
        low_pass = 2500,
    }
end

local function define_effects()
    reel.effect.define("flame", {
        emitter = {
            {
                rate = 120,
                life = 0.16,
                speed = 11,
                spread = 0.12,
                carried = true,
                sprite = "glow",
                size = { 0.55, 0.7, 0.15 },
                color = { "#8fd0ff", "#ffb040", "#ff4010" },
                glow = { 2.5, 1 },
                additive = { 0.6 },
            },
            {
                trail = 0.8,
                life = 0.5,
                sprite = "puff",
                tilt = 3,
                size = { 0.3, 1.1 },
                alpha = { 0.3, 0 },
                lit = true,
            },
        },
    })
    reel.effect.define("sparks", {
        emitter = {
            {
                burst = 24,
                life = 0.4,
                life_vary = 0.5,
                speed = 9,
                speed_vary = 0.6,
                spread = 1.5,
                gravity = 12,
                facing = "motion",
                stretch = 0.04,
                size = { 0.05 },
                color = { "#ffd080", "#e05008" },
                glow = { 3, 1 },
            },
        },
    })
    reel.effect.define("gem", {
        emitter = {
            {
                burst = 16,
                life = 0.45,
                speed = 8,
                spread = 3.14,
                drag = 3,
                sprite = "star",
                size = { 0.7, 0 },
                color = { "#ffd23f" },
                glow = { 1.5 },
            },
        },
    })
end

function sounds.define()
    local define, layers = reel.sound.define, reel.sound.define_layers
    motor("motor_small", 104, 1300, 0.1)
    motor("motor_big", 84, 700, 0.7)
    motor("motor_diesel", 72, 520, 0.45)
    motor("motor_racing", 132, 1900, 0.15)
    define("thud", {
        frequency = 130,
        end_frequency = 50,
        noise = 0.5,
        low_pass = 900,
        volume = 0.8,
        decay = 0.2,
    })
    layers("crunch", {
        {
            wave = "noise",
            volume = 0.7,
            decay = 0.3,
            tremolo = 0.9,
            waver_rate = 38,
            low_pass = 3200,
            end_low_pass = 700,
        },
        { frequency = 170, end_frequency = 70, volume = 0.4, decay = 0.12 },
    })
    layers("clang", {
        { wave = "triangle", frequency = 233, volume = 0.35, decay = 0.5, noise = 0.1 },
        { frequency = 611, volume = 0.2, decay = 0.35 },
    })
    define("whoosh", {
        wave = "noise",
        volume = 0.6,
        attack = 0.06,
        hold = 0.6,
        decay = 0.9,
        low_pass = 700,
        end_low_pass = 3600,
        resonance = 0.5,
    })
    define("beep", {
        wave = "square",
        frequency = 440,
        volume = 0.16,
        hold = 0.16,
        decay = 0.12,
        low_pass = 2400,
    })
    define("won", fanfare({ 0, 4, 7, 12, 7, 12, 16, 19 }, 0.11))
    define("lost", fanfare({ 7, 5, 3, 0 }, 0.22))
    define_effects()
end

function sounds.listen_for_crashes(car)
    car:on_touch(function(_, contact)
        local change = contact.impulse / car.mass
        if change > CRASH_SPEED then
            local volume = math.min(change / 12, 1)
            reel.sound.play_at(
                "crunch",
                contact.point,
                { volume = volume, pitch = 0.6, vary = 0.2, radius = 9, limit = 4 }
            )
            reel.effect.play("sparks", contact.point, { direction = contact.normal })
        end
    end)
end

---@param left number How many beats are left.
function sounds.count_down(left, passed)
    if math.ceil(left - passed - 1e-6) < math.ceil(left - 1e-6) or left >= 3 then
        reel.sound.play("beep", { bus = "interface", pitch = left <= passed + 1e-6 and 2 or 1 })
    end
end

function sounds.finish(has_won)
    reel.sound.play(has_won and "won" or "lost", { bus = "interface" })
end

return sounds
