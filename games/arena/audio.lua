-- What Arena sounds like. Every effect is a few tones of the synthesiser.

local function burst(volume, decay, from, to, delay)
    return {
        wave = "noise",
        volume = volume,
        decay = decay,
        low_pass = from,
        end_low_pass = to,
        delay = delay,
    }
end

local function thump(volume, decay, from, to)
    return { volume = volume, decay = decay, frequency = from, end_frequency = to, attack = 0.002 }
end

local function clack(delay, frequency, volume)
    return {
        wave = "square",
        volume = volume,
        delay = delay,
        decay = 0.04,
        frequency = frequency,
        noise = 0.6,
    }
end

local function chime(frequency, notes, length, volume)
    local tone = { wave = "triangle", volume = volume or 0.3, frequency = frequency, notes = notes }
    tone.note_length, tone.hold = length, length * (#notes - 1)
    return tone
end

local function growl(from, to, hold, low_pass)
    local tone = thump(0.25, 0.5, from, to)
    tone.wave, tone.hold, tone.low_pass = "saw", hold, low_pass
    return tone
end

local function drone(wave, volume, cut)
    return { wave = wave, volume = volume, frequency = 50, low_pass = cut, hold = 4, loop = true }
end

local EFFECTS = {
    machine_gun = { burst(0.4, 0.11, 7000, 700), thump(0.35, 0.1, 210, 55) },
    shotgun = {
        burst(0.55, 0.45, 5000, 200),
        thump(0.45, 0.25, 140, 38),
        clack(0.42, 700, 0.1),
        clack(0.55, 950, 0.12),
    },
    launcher = { burst(0.5, 0.7, 500, 3500), thump(0.45, 0.3, 110, 35) },
    reload = {
        clack(0, 900, 0.15),
        burst(0.12, 0.2, 1500, 3000, 0.3),
        clack(0.95, 600, 0.2),
        clack(1.15, 1200, 0.18),
    },
    empty = { clack(0, 1800, 0.15) },
    hit_stone = { burst(0.3, 0.07, 3000, 900) },
    hit_metal = { thump(0.12, 0.18, 2900, 2100), burst(0.12, 0.03, 8000, 4000) },
    hit_wood = { thump(0.35, 0.07, 380, 190), burst(0.2, 0.05, 1800, 700) },
    hit_armour = { thump(0.35, 0.08, 260, 90), burst(0.2, 0.04, 2600, 1200) },
    death = { growl(300, 50, 0, 1200) },
    step = { burst(0.22, 0.07, 900, 300) },
    step_metal = { burst(0.16, 0.06, 1300, 400), thump(0.07, 0.12, 330, 300) },
    door = { burst(0.3, 0.5, 5000, 900), growl(55, 80, 0.7, 400) },
    appear = { thump(0.14, 0.5, 300, 1400), thump(0.08, 0.5, 455, 2100) },
    mark = { thump(0.14, 0.05, 1700, 1500) },
    frag = { chime(660, { 0, 7, 12 }, 0.06) },
    win = { chime(330, { 0, 4, 7, 12, 7, 12, 16, 19 }, 0.13) },
    take_health = { chime(520, { 0, 4, 7 }, 0.06) },
    take_armour = { chime(260, { 0, 7, 12 }, 0.07), clack(0, 400, 0.2) },
    take_ammo = { clack(0, 800, 0.2), clack(0.08, 1100, 0.2) },
    take_shotgun = { clack(0, 700, 0.25), clack(0.13, 950, 0.25), chime(390, { 0, 5 }, 0.1) },
    take_launcher = { clack(0, 300, 0.3), chime(195, { 0, 7, 12, 19 }, 0.07) },
    wind = { drone("noise", 0.1, 380) },
    hum = { drone("saw", 0.16, 260) },
    shatter = { burst(0.3, 0.6, 12000, 6000), chime(3100, { 0, 5, -2, 8, 3, 10 }, 0.04, 0.1) },
}

local audio = {}

function audio.define()
    for name, tones in pairs(EFFECTS) do
        reel.sound.define_layers(name, tones)
    end
end

function audio.begin()
    local indoors = assert(reel.find_all("indoors")[1])
    reel.sound.add_zone { reverb = "street", reverb_volume = 0.5 }
    reel.sound.add_zone {
        position = indoors.position,
        size = indoors.scale,
        reverb = "corridor",
        walls = 0.5,
    }
    reel.sound.play("wind", { loop = true, bus = "ambience" })
    assert(reel.find("Core")):play_sound("hum", { loop = true, bus = "ambience", radius = 3 })
    reel.sound.music("music/match.mid", { volume = 0.45 })
end

function audio.tick()
    for _, event in ipairs(reel.glass.events()) do
        local sound = event.shattered and "shatter" or "hit_metal"
        reel.sound.play_at(sound, event.point, { vary = 0.15, limit = 4 })
    end
end

return audio
