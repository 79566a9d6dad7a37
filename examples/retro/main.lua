-- The retro machine from Lua: an isometric level with slopes, ice and gems.
-- Move with W A S D, and jump with Space.

local retro = reel.retro

local hero
---@type reel.vec3[]
local gems = {}

local function begin_round()
    gems = {}
    for _, object in ipairs(retro.objects()) do
        if object.kind == "hero" then
            hero = { position = object.position, velocity = reel.vec3() }
        else
            gems[#gems + 1] = object.position
        end
    end
end

function reel.load()
    retro.enter("hills")
    begin_round()
end

function reel.tick()
    local way = retro.steer()
    if hero.is_grounded and reel.input.pressed("jump") then
        hero.velocity = hero.velocity:with { y = 3 }
    end
    hero = retro.walk(hero, way)
    retro.look(hero.position)
    local is_walking = way:length() > 0
    retro.draw_in_level(is_walking and "hero.walk" or "hero", hero.position, {
        time = is_walking and reel.ticks() or 0,
        facing = hero.facing,
        shadow = "shadow",
    })
    for index = #gems, 1, -1 do
        retro.draw_in_level("gem", gems[index], { shadow = "shadow" })
        if gems[index]:distance(hero.position) < 10 then
            retro.play("coin")
            table.remove(gems, index)
        end
    end
    retro.print(1, 1, ("Gems left: %d "):format(#gems))
    if #gems == 0 or hero.position.y < -64 then
        begin_round()
    end
end

function reel.demo()
    reel.input.hold("move_x", math.sin(reel.time()))
    reel.input.hold("move_y", math.cos(reel.time()))
end
