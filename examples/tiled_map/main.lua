-- A level from the Tiled editor: its colliders, slopes, one-way planks, coins and starting place
-- all come from level.tmx. Crates break underfoot. Save the map, and the game follows.

local map, hero, start

function reel.load()
    map = reel.spawn_map("level.tmx")
    local look = assert(map:find("Hero"))
    start = look:world_position()
    hero = reel.spawn {
        position = start,
        character = { radius = 0.35, height = 0.85, jump_height = 2.4, lock_position = "z" },
    }
end

local function break_crate()
    local cell = map:cell_at(hero.position - reel.vec3(0, 0.1, 0))
    if map:tile_class(map:tile("Ground", cell.x, cell.y)) == "crate" then
        map:set_tile("Ground", cell.x, cell.y, 0)
    end
end

function reel.tick()
    hero:walk { reel.input.move_2d().x * 6, 0, 0 }
    if reel.input.pressed("jump") then
        hero:jump()
    end
    if hero.position.y < -16 then
        hero:teleport(start)
    end
    break_crate()
    for _, coin in ipairs(reel.find_all("coin")) do
        if (coin:world_position() - hero.position):length() < 0.8 then
            coin:remove()
        end
    end
end

function reel.draw()
    -- A tile object is drawn wherever its entity is.
    map:find("Hero").position = hero.position
    reel.draw_camera { center = map:to_pixels(hero.position), limits = map:map_area() }
    map:draw_map()
    local style = { anchor = "top_left", font = "pixel", color = "#2b1f3a" }
    reel.draw_text(reel.count("coin") .. " coins left   {move_x} and {jump}", { 6, 4 }, style)
end
