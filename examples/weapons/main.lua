-- Weapons in data files: a rifle, a shotgun, rockets and grenades, against stone, metal and glass.
-- A blast is shown again in slow motion from the stored pictures.

local NAMES = { "rifle", "shotgun", "rockets", "grenades" }

local guns = {}
---@type reel.entity, reel.entity
local gun, tower

local function choose(index)
    for _, each in ipairs(guns) do
        each.holstered = each ~= guns[index]
    end
    gun = guns[index]
end

local function build_range()
    reel.spawn { shape = "plane", size = 200, color = "#c2a878", body = "static" }
    local wall = { shape = "box", size = { 5, 3.5, 0.5 }, body = "static" }
    wall.position, wall.color = { -2.5, 1.75, -9 }, "#b9ab98"
    reel.spawn(wall)
    wall.position, wall.color, wall.tags = { 2.5, 1.75, -9 }, "#47708c", "metal"
    reel.spawn(wall)
    reel.spawn { glass = {}, size = { 2, 2.4, 1 }, position = { -2.6, 1.2, -5 } }
    for row = 0, 2 do
        for column = 0, 2 - row do
            local place = { 1.6 + column * 0.72 + row * 0.36, 0.35 + row * 0.7, -6 }
            reel.spawn { shape = "box", size = 0.7, position = place, color = "#d9772f", mass = 9 }
        end
    end
end

function reel.load()
    build_range()
    tower = reel.spawn { shape = "cylinder", size = { 0.2, 2, 0.2 }, color = "#39424e" }
    for index, name in ipairs(NAMES) do
        local size = { 0.08 + index * 0.03, 0.08 + index * 0.03, 1 }
        guns[index] = reel.spawn { shape = "box", size = size, position = { y = 1.05 } }
        guns[index].color = "#39424e"
        guns[index].weapon = name .. ".weapon"
    end
    choose(1)
    reel.camera.set { position = { -1.2, 1.9, 2.6 }, target = { 0, 1.2, -6 } }
    reel.playback.keep(4)
    reel.bloom()
end

function reel.tick()
    for index in ipairs(NAMES) do
        if reel.input.pressed("key:" .. index) then
            choose(index)
        end
    end
    local ray = reel.camera.ray(reel.input.pointer())
    local far = ray.origin + ray.direction * 50
    local aimed = reel.physics.raycast(ray.origin, far)
    gun:look_at(aimed and aimed.point or far)
    if reel.input.down("fire") then
        gun:fire()
    elseif reel.input.pressed("key:r") then
        gun:reload()
    end
    for _, hit in ipairs(reel.weapon.hits()) do
        if hit.splash and hit.entity.body == "dynamic" and not reel.playback.is_playing() then
            reel.playback.play {
                ago = 0.4,
                length = 1.2,
                speed = 0.3,
                follow = tower,
                watch = hit.entity,
            }
        end
    end
end

function reel.draw()
    local status = gun:weapon_status()
    local ammo = status.reloading and "reloading" or ("%d / %d"):format(gun.rounds, status.clip)
    local style = { anchor = "bottom_left", size = 26, outline = 2 }
    reel.draw_text(status.title .. ": " .. ammo, { 24, -56 }, style)
    reel.draw_text("1 to 4: weapon    {fire}: fire    R: reload", { 24, -20 }, style)
end

function reel.demo()
    reel.input.point { 380 + reel.ticks() * 3.2 % 520, 320 + 25 * math.sin(reel.time() * 9) }
    reel.input.hold("fire")
end
