-- A racer for two at one keyboard. The computer drives blue until its player touches a control.
local scenery = require("scenery")

local LAPS = 3
local COUNTDOWN = 3
local TEAMS = {
    { name = "Red", color = "#f0483e", anchor = "top_left", x = 28 },
    { name = "Blue", color = "#3d8bf2", anchor = "top_right", x = -28 },
}

local cars = {} ---@type reel.entity[]
local countdown = COUNTDOWN
local winner ---@type string?

function reel.load()
    reel.input.bind("move_x", "-key:left key:right pad:left_x", 2)
    reel.input.bind("move_y", "-key:down key:up -pad:left_trigger pad:right_trigger", 2)
    reel.input.bind("move_y", "-key:s key:w -pad:left_trigger pad:right_trigger", 1)
    reel.switch_level("race")
end

function reel.enter_level()
    reel.track.load("circuit.track")
    scenery.build()
    for player, team in ipairs(TEAMS) do
        local car = scenery.car(team.color)
        car:put_on_grid(player)
        car:add_driver { skill = 0.95 - player * 0.05, advises = true }
        car.data.is_computer = player == 2 and not reel.is_demo()
        reel.sound.listen(car, player)
        cars[player] = car
    end
    countdown, winner = COUNTDOWN, nil
    reel.start(function()
        while countdown > 0 do
            reel.sound.play("synth:blip")
            reel.wait(1)
            countdown = countdown - 1
        end
        reel.sound.play("synth:blip", { pitch = 2 })
        reel.track.start(LAPS)
    end)
end

---@param car reel.entity
---@param player integer
local function drive(car, player)
    local throttle, steer = reel.input.axis("move_y", player), reel.input.axis("move_x", player)
    if throttle ~= 0 then
        car.data.is_computer = false
    end
    if countdown > 0 then
        car:drive { brake = 1 }
    elseif car.data.is_computer or car:standing().finished then
        car:drive(car:driver_pedals())
    else
        car:drive {
            throttle = throttle,
            steer = steer,
            analog = reel.input.has_pad(player) or reel.is_demo(),
        }
    end
end

function reel.tick()
    for player, car in ipairs(cars) do
        drive(car, player)
        if car:standing().lost > 1 then
            car:rescue()
        end
        if car:standing().finished and not winner then
            winner = TEAMS[player].name .. " wins!"
            reel.sound.play("synth:power_up")
            print(winner)
        end
    end
    if reel.input.pressed("restart") then
        reel.switch_level("race")
    end

    -- One camera holds both cars, and rises as they part.
    local middle = cars[1].position:lerp(cars[2].position, 0.5):with { y = 0 }
    local height = 46 + cars[1].position:distance(cars[2].position) * 0.9
    reel.camera.set {
        position = middle + { 0, height, height * 0.4 },
        target = middle,
        near_clip = 5,
    }
end

function reel.draw()
    for player, team in ipairs(TEAMS) do
        local standing = cars[player]:standing()
        local text = ("%s  lap %d/%d\n{+move_y %d}: %s\n{move_x %d}: steer"):format(
            standing.place == 1 and "1st" or "2nd",
            math.min(standing.lap, LAPS),
            LAPS,
            player,
            cars[player].data.is_computer and "join" or "drive",
            player
        )
        local style = {
            anchor = team.anchor,
            font = "bold",
            size = 24,
            background = team.color,
            radius = 10,
            padding = 12,
        }
        reel.draw_text(text, { team.x, 28 }, style)
    end
    local banner = winner or countdown > 0 and tostring(countdown)
    if banner then
        reel.draw_text(
            banner,
            { 0, -160 },
            { anchor = "center", font = "bold", size = 96, outline = 4 }
        )
    end
    reel.draw_text("{restart}: restart", { 0, -18 }, { anchor = "bottom", outline = 2 })
end

-- The demo holds each player's controls as that car's driver advises.
function reel.demo()
    for player, car in ipairs(cars) do
        local pedals = car:driver_pedals()
        reel.input.hold("move_x", pedals.steer, player)
        reel.input.hold("move_y", pedals.throttle - pedals.brake, player)
    end
end
