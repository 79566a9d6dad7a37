-- A platformer: run to the flag, gather coins and land on the beetles.
local level = require("level")

local SPEED = 7.5
local BOUNCE = 11
local SPRING = 21

---@type reel.entity, reel.entity
local hero, figure
local checkpoint = reel.vec3()
local coins, lives = 0, 3
local ending ---@type string?

---@param text string
---@param sound string
local function finish(text, sound)
    ending = text
    reel.sound.play(sound)
    print(text)
end

local function get_hurt()
    reel.effect.play("pop", hero.position, { color = "#ff6b4a" })
    lives = lives - 1
    if lives == 0 then
        hero.visible = false
        return finish("Out of lives", "synth:lose")
    end
    reel.sound.play("synth:hit")
    hero:teleport(checkpoint)
    hero.velocity = {}
end

---@param other reel.entity?
local function touch(other)
    if ending or not other then
        return
    elseif other:has_tag("coin") then
        coins = coins + 1
        reel.sound.play("synth:coin")
        reel.effect.play("pop", other.position, { color = "gold", scale = 0.6 })
        other:remove()
    elseif other:has_tag("beetle") and hero.velocity.y < -1 then
        hero.velocity = hero.velocity:with { y = BOUNCE }
        reel.sound.play("synth:blip")
        reel.effect.play("pop", other.position, { color = "#8a5cd0" })
        other:remove()
    elseif other:has_tag("beetle") or other:has_tag("spikes") then
        get_hurt()
    elseif other:has_tag("spring") then
        hero.velocity = hero.velocity:with { y = SPRING }
        reel.sound.play("synth:jump", { pitch = 0.6 })
    elseif other:has_tag("lantern") then
        checkpoint = other.position
        other:children()[2].glow = "#ffc860"
    elseif other:has_tag("flag") then
        reel.effect.play("pop", other.position + { y = 2 }, { color = "gold", scale = 2 })
        finish("You win!", "synth:power_up")
    end
end

function reel.load()
    reel.sun { direction = { 0.5, -0.7, -0.6 }, color = "#ffeccf", shadow_distance = 30 }
    reel.sky { top = "#4f9be8", horizon = "#d9f0f5", ground = "#a9d3e8" }
    reel.fog { start = 22, distance = 130 }
    reel.effect.define("pop", {
        emitter = {
            {
                burst = 16,
                life = 0.5,
                speed = 5,
                spread = 3.14,
                drag = 4,
                sprite = "disc",
                size = { 0.25, 0 },
            },
        },
    })
    reel.switch_level("hills")
end

function reel.enter_level()
    checkpoint, coins, lives, ending = level.build(), 0, 3, nil
    hero = reel.spawn {
        position = checkpoint,
        tags = "player",
        character = {
            height = 1.1,
            jump_height = 2.5,
            gravity_scale = 3.4,
            air_acceleration = 40,
            lock_position = "z",
        },
    }
    hero:on_touch(touch)
    figure = level.dress_hero(hero)
end

---@param beetle reel.entity
---@param dt number
local function patrol(beetle, dt)
    local ahead = beetle.position + beetle:forward() * 0.6
    if
        not reel.physics.raycast(ahead, ahead - { y = 1 })
        or reel.physics.raycast(beetle.position, ahead)
    then
        beetle:turn(math.pi)
    end
    beetle:move(beetle:forward() * 1.6 * dt)
end

function reel.tick(dt)
    local push = ending and 0 or reel.input.axis("move_x")
    hero:walk { push * SPEED, 0, 0 }
    if reel.input.pressed("jump") and not ending then
        hero:jump()
    elseif reel.input.released("jump") and hero.velocity.y > 0 then
        hero.velocity = hero.velocity:with { y = hero.velocity.y / 2 } -- A tap is a short hop.
    end
    if hero:footing().jumped then
        reel.sound.play("synth:jump", { volume = 0.5 })
    end
    if hero.position.y < -3 and not ending then
        get_hurt()
    end
    if reel.input.pressed("restart") then
        reel.switch_level("hills")
    end

    local stretch = 1 + math.min(math.abs(hero.velocity.y) * 0.015, 0.25)
    figure.scale = { 1 / stretch, stretch, 1 / stretch }
    figure:face({ push, 0, 0.6 }, 14 * dt)
    for _, beetle in ipairs(reel.find_all("beetle")) do
        patrol(beetle, dt)
    end
    for _, coin in ipairs(reel.find_all("coin")) do
        coin:turn(3 * dt)
    end
    reel.camera.set {
        follow = hero,
        position = { 3, 3.5, 15 },
        target = { 3, 1.4, 0 },
        smoothing = 0.5,
    }
end

function reel.draw()
    local style =
        { size = 34, font = "bold", outline = 3, outline_color = "#27405c", anchor = "top_left" }
    reel.draw_text(("Coins %d   Lives %d"):format(coins, lives), { 28, 20 }, style)
    reel.draw_text(
        "{move_x}: run    {jump}: jump    {restart}: restart",
        { 0, -18 },
        { anchor = "bottom", outline = 2 }
    )
    if ending then
        style.size, style.anchor = 84, "center"
        reel.draw_text(ending, { 0, -140 }, style)
    end
end

-- The demo runs right, and jumps at walls, pits and whatever hurts.
function reel.demo()
    local knee = hero.position + { y = 0.3 }
    local ahead = reel.physics.raycast(knee, knee + { x = 1.8 }, { ignore = hero, sensors = true })
    local floor = reel.physics.raycast(knee + { x = 0.3 }, knee + { 0.3, -1, 0 }, { ignore = hero })
    local is_blocked = ahead and (ahead.entity:has_tag("ground") or ahead.entity:has_tag("danger"))
    reel.input.hold("move_x", 1)
    if hero:is_grounded() and (is_blocked or not floor) then
        reel.input.hold("jump")
    elseif hero.velocity.y <= 0 then
        reel.input.let_go("jump")
    end
end
