-- Saved games: crates rain on a yard. E saves, Space knocks them over, and R loads.

local COLORS = { "#e0a458", "#d9594c", "#5b9279", "#4f86c6" }

local state = reel.save.keep("state", { crates = {} })

local function drop_crate()
    local function aside()
        return reel.random_from("drops", -1.2, 1.2)
    end
    state.crates[#state.crates + 1] = reel.spawn {
        shape = "box",
        size = 0.8,
        position = { aside(), 6, aside() },
        color = COLORS[#state.crates % #COLORS + 1],
        mass = 10,
        saved = true,
    }
    if #state.crates == 40 then
        reel.alarm.cancel("drop")
    end
end

local label = "nothing yet"

function reel.load()
    -- The ground is not saved: the game makes it in every run.
    reel.spawn { shape = "plane", size = 200, color = "#8fae7a", body = "static" }
    reel.camera.set { position = { 6, 5, 9 }, target = { 0, 1, 0 } }
    reel.alarm.set("drop", 0, 0.2)
    local found = reel.save.find("yard")
    label = found and found.label or label
end

function reel.tick()
    if reel.alarm.rings("drop") then
        drop_crate()
    end
    if reel.input.pressed("use") then
        label = ("%d crates"):format(#state.crates)
        reel.save.write("yard", label)
    elseif reel.input.pressed("restart") then
        reel.save.load("yard")
    elseif reel.input.pressed("jump") then
        for _, crate in ipairs(state.crates) do
            crate:add_impulse(crate.position:with { y = 2 } * 20)
        end
    end
end

function reel.draw()
    reel.draw_text("E saves, Space knocks over, R loads. Saved: " .. label, { 24, 670 })
    reel.draw_text(reel.save.problem(), { 24, 630 }, { color = "red" })
end

function reel.demo()
    local action = ({ [40] = "use", [60] = "jump", [80] = "restart" })[reel.ticks()]
    if action then
        reel.input.tap(action)
    end
end
