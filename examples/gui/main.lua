-- GUI scripts: a terminal that you aim at and click, and a HUD. view.lua has the menu and options.

local FUEL_COLORS = { "#45e6d1", "#ffb347", "#e85dff" }

local terminal, hud, core, shield
local eye, charge, log = reel.vec3(0.25, 1.55, 2.1), 0.2, {}

local function report(news)
    table.insert(log, 1, ("%5.1f\t%s"):format(reel.time(), news))
    terminal:set("log", log)
    hud:set("news", news)
    hud:event("news")
end

local function move_shield(is_up)
    shield.data.is_up = is_up
    terminal:set("shield_label", is_up and "Lower the shield" or "Raise the shield")
    reel.tween(shield, { position = { 1.1, is_up and 1.2 or -0.75, -3 } }, 0.6)
    report(is_up and "Shield raised" or "Shield lowered")
end

function reel.load()
    local screen
    screen, core, shield = require("room").build()
    terminal = reel.open_gui { file = "terminal.gui", entity = screen, reach = 4 }
    hud = reel.open_gui { file = "hud.gui" }
    terminal:set { power = 0.6, fuel = 0 }
    report("Welcome, " .. reel.settings.text("name", "stranger"))
    move_shield(true)
    reel.input.capture_mouse()
    reel.input.set_look(0.1, -0.08)
end

-- What view.lua sends is recorded, so a take replays it.
function reel.receive(name)
    if name == "reset" then
        charge = 0
        terminal:set { power = 0.6, fuel = 0 }
        move_shield(true)
    end
end

function reel.tick(dt)
    local speed = reel.input.down("run") and 4 or 2
    eye = eye + reel.camera.steer(reel.input.move()) * speed * dt
    eye = reel.vec3(reel.clamp(eye.x, -3, 3), eye.y, reel.clamp(eye.z, 0.6, 4))
    if terminal:sent("shield") then
        shield:play_sound("synth:click")
        move_shield(not shield.data.is_up)
    end
    local power = terminal:number("power")
    charge = reel.approach(charge, power, dt * 0.2)
    core.color = FUEL_COLORS[math.floor(terminal:number("fuel")) + 1]
    core.glow = reel.color(0, 0, 0):lerp(core.color, charge + 0.3)
    core:turn(power * 5 * dt)
end

function reel.draw()
    local fov = math.rad(reel.settings.number("field_of_view", 55))
    reel.camera.set { target = eye, look = true, fov = fov }
    hud:set { charge = charge, percent = ("%.0f%%"):format(charge * 100) }
    hud:set("aiming", terminal:is_pointed_at())
    reel.view.publish_flag("has_begun", reel.time() > 1)
end

function reel.demo()
    if reel.ticks() == 50 then
        reel.input.set_look(0.14, -0.21)
    elseif reel.ticks() == 60 then
        reel.input.tap("fire")
    end
end
