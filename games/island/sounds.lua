-- What the island sounds like. Every effect comes from the synthesiser.

local game = require("rules.game")

local EVENTS = {
    jailed = "cell_door",
    election_soon = "bell",
    election = "bell",
    protest = "crowd",
    won = "fanfare",
    lost = "lament",
}

local sounds = {}

---@type reel.voice, reel.voice
local surf, murmur

local function knock(delay, frequency)
    return {
        wave = "triangle",
        frequency = frequency,
        end_frequency = frequency / 2,
        noise = 0.3,
        delay = delay,
        decay = 0.09,
        volume = 0.45,
    }
end

local function chirp(delay, from, to)
    return { frequency = from, end_frequency = to, delay = delay, attack = 0.02, decay = 0.1 }
end

local function brass(notes, note_length)
    return {
        wave = "saw",
        frequency = 294,
        notes = notes,
        note_length = note_length,
        hold = #notes * note_length,
        decay = 0.7,
        vibrato = 0.15,
        low_pass = 1900,
        volume = 0.25,
    }
end

local function horn(frequency)
    return {
        wave = "saw",
        frequency = frequency,
        attack = 0.12,
        hold = 0.9,
        decay = 0.6,
        low_pass = 520,
        volume = 0.2,
    }
end

local function babble(pitch, rate, is_loop)
    return {
        wave = "noise",
        low_pass = pitch,
        high_pass = pitch * 0.6,
        resonance = 0.75,
        tremolo = 0.7,
        waver_rate = rate,
        attack = 0.4,
        hold = is_loop and 4 or 1.2,
        decay = 1,
        loop = is_loop,
        volume = 0.35,
    }
end

function sounds.open()
    local define, layers = reel.sound.define, reel.sound.define_layers
    define("click", { frequency = 900, end_frequency = 600, decay = 0.05, volume = 0.25 })
    layers("stamp", { knock(0, 220), knock(0.07, 150) })
    define("refusal", { wave = "triangle", frequency = 220, notes = { 0, -4 }, hold = 0.15 })
    layers("hammers", { knock(0.1, 620), knock(0.26, 660), knock(0.42, 600), knock(0.6, 700) })
    define("rubble", { wave = "noise", low_pass = 900, end_low_pass = 120, decay = 0.9 })
    layers("cell_door", {
        knock(0, 140),
        { wave = "square", frequency = 311, decay = 0.5, volume = 0.1 },
        { frequency = 1130, decay = 0.8, volume = 0.12 },
    })
    layers("bell", {
        { frequency = 440, decay = 2.4, volume = 0.3 },
        { frequency = 1056, decay = 1.3, volume = 0.12 },
        { frequency = 1840, decay = 0.6, volume = 0.06 },
    })
    layers("horn", { horn(110), horn(138) })
    layers("crowd", { babble(600, 3), babble(1100, 4.5) })
    layers("murmur", { babble(500, 3.25, true), babble(950, 4.75, true) })
    define("fanfare", brass({ 0, 4, 7, 12, 7, 12 }, 0.15))
    define("lament", brass({ 0, -1, -2, -3 }, 0.38))
    layers("bird", { chirp(0, 2600, 3500), chirp(0.14, 2800, 3700), chirp(0.3, 3600, 2500) })
    define("surf", {
        wave = "noise",
        low_pass = 750,
        tremolo = 0.75,
        waver_rate = 1 / 6,
        hold = 6,
        loop = true,
    })
    surf = reel.sound.play("surf", { loop = true, bus = "ambience", volume = 0 })
    murmur = reel.sound.play("murmur", { loop = true, bus = "ambience", volume = 0 })
    reel.sound.music("music/son.mid", { volume = 0.55 })
end

---@param name string
function sounds.play(name)
    reel.sound.play(name, { limit = 1, vary = 0.03 })
end

function sounds.notice(event)
    local building = event.kind == "built" and game.building(event.building)
    if building and building.kind ~= "shack" then
        sounds.play("hammers")
    elseif EVENTS[event.kind] then
        sounds.play(EVENTS[event.kind])
    end
end

---The sea is loud by the shore and from afar; the town and the birds are heard from close by.
---@param height number of the ground in the middle of the screen
---@param closeness number from 0 for the whole island to 1
---@param is_in_town boolean
function sounds.tick(height, closeness, is_in_town)
    local inland = reel.clamp(height / 12, 0, 1)
    surf.volume = reel.approach(surf.volume, 0.3 - 0.24 * inland * closeness, 0.01)
    murmur.volume = reel.approach(murmur.volume, is_in_town and 0.22 * closeness or 0, 0.01)
    if height > 0 and reel.random() < 0.012 * closeness then
        local pan = reel.random(-0.8, 0.8)
        reel.sound.play("bird", { bus = "ambience", volume = 0.12, vary = 0.25, pan = pan })
    end
end

return sounds
