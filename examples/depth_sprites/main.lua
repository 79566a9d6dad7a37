-- All that stands here is a flat sprite from `reel sprites`. Each pixel has a depth, so walkers
-- pass behind one post of a gate and in front of the other. Click one to make it cheer.

local WALKERS = 44
local walkers = {}

-- Two loops: through both gates, and round the barn.
local function on_path(walker)
    local angle = walker.start + walker.walked / walker.radius
    return walker.middle + reel.vec3(math.cos(angle), 0, math.sin(angle)) * walker.radius
end

function reel.load()
    reel.spawn { shape = "plane", size = 120, color = "#7fa650" }
    reel.spawn { sprite = "barn.sprites", position = { 6, 0, -8 } }
    for _, x in ipairs { -13, -1 } do
        reel.spawn { sprite = "gateway.sprites", position = { x, 0, 5 } }
    end
    for _, place in ipairs { { -7, 0, 5 }, { -12, 0, -8 }, { 10, 0, 7 }, { -4, 0, -15 } } do
        reel.spawn { sprite = "oak.sprites", position = place, scale = reel.random(0.8, 1) }
    end
    for i = 1, WALKERS do
        local is_near_barn = i % 2 == 0
        walkers[i] = {
            entity = reel.spawn { sprite = "shepherd.sprites" },
            middle = is_near_barn and reel.vec3(6, 0, -8) or reel.vec3(-7, 0, 5),
            radius = (is_near_barn and 7.6 or 6) + reel.random(-0.8, 0.8),
            start = i * 2 * math.pi / WALKERS,
            walked = 0,
        }
        walkers[i].entity:teleport(on_path(walkers[i]))
        walkers[i].entity:play_sprite("Walk", { time = reel.random(0, 1) })
    end
    -- It looks down by 30 degrees, from the side that the buildings were drawn from.
    reel.camera.set { position = { -51, 42.3, 49 }, target = { -1, 1.5, -1 }, height = 720 / 36 }
end

function reel.tick(dt)
    local ray = reel.camera.ray(reel.input.pointer())
    local picked = reel.input.pressed("mouse:left") and reel.pick_sprite(ray.origin, ray.direction)
    for _, walker in ipairs(walkers) do
        local entity = walker.entity
        if entity == picked then
            entity:play_sprite("Cheer", { once = true })
        elseif entity:sprite_clip() == "Walk" or entity:sprite_finished() then
            walker.walked = walker.walked + 1.4 * dt
            local place = on_path(walker)
            entity:face(place - entity.position)
            entity.position = place
            entity:play_sprite("Walk")
        end
    end
end
