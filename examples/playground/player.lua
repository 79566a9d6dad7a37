-- The player, who walks, jumps and throws balls at the pointer, and the camera that follows.

local parts = require("parts")

local SPEED = 5.5
local THROW_SPEED = 24
local MOST_BALLS = 12

local player = {}

local hero, figure, squash, focus, checkpoint, balls

local function build_figure()
    figure = reel.spawn { parent = hero }
    local function add(shape, position, size, color)
        parts.shape(shape, position, size, color, { parent = figure })
    end
    add("capsule", { 0, 0.7, 0 }, { 0.76, 1.3, 0.76 }, "#ff8c42")
    add("cone", { 0, 1.52, 0 }, { 0.56, 0.5, 0.56 }, parts.BLUE)
    add("sphere", { 0, 1.78, 0 }, 0.16, parts.PAINT)
    for _, side in ipairs { -1, 1 } do
        add("sphere", { side * 0.14, 1, 0.31 }, 0.2, parts.PAINT)
        add("sphere", { side * 0.14, 1, 0.39 }, 0.1, "#1d2633")
        add("sphere", { side * 0.2, 0.08, 0.1 }, { 0.28, 0.18, 0.42 }, parts.DARK_WOOD)
    end
    local scarf =
        { to = { 0, -0.5, -0.8 }, radius = 0.09, taper = 0.6, firmness = 0.8, ghost = true }
    reel.spawn { parent = figure, position = { 0, 0.8, -0.3 }, color = parts.BLUE, rope = scarf }
end

function player.spawn(position)
    local settings = { height = 1.4, radius = 0.38, jump_height = 1.3, layers = 2 }
    hero = reel.spawn { name = "hero", position = position, character = settings }
    build_figure()
    squash, focus = reel.spring(1, 3, 0.35), reel.spring(hero.position.x, 0.4)
    checkpoint, balls = hero.position, {}
end

local function aim()
    local ray = reel.camera.ray(reel.input.pointer())
    local far = ray.origin + ray.direction * 60
    local hit = reel.physics.raycast(ray.origin, far, { ignore = hero })
    return hit and hit.point or far
end

local function throw(target)
    local hand = hero.position + { 0, 1.2, 0 }
    local flight = reel.clamp(hand:distance(target) / THROW_SPEED, 0.05, 1)
    local velocity = (target - hand) / flight - reel.physics.gravity() * flight / 2
    local ball = parts.shape("sphere", hand, 0.44, parts.IRON, {
        tags = "ball",
        mass = 14,
        velocity = velocity:limited(1.3 * THROW_SPEED),
        roughness = 0.3,
        collider = { restitution = 0.25, layers = 4, mask = 0xffffffff - 2 },
        physics = { spin_damping = 2 },
    })
    table.insert(balls, ball)
    if #balls > MOST_BALLS then
        table.remove(balls, 1):remove()
    end
    hero:face(velocity:with { y = 0 })
end

local function keep_dry()
    local footing = hero:footing()
    if footing.ground and footing.ground:has_tag("land") then
        checkpoint = footing.ground.position:with { y = 1, z = 1 }
    elseif hero.position.y < -2 then
        hero:teleport(checkpoint)
        hero.velocity = { 0, 0, 0 }
    end
end

function player.tick(dt)
    local push = reel.input.move()
    local way = reel.vec3(push.x, 0, -push.y)
    hero:walk(way * SPEED)
    hero:face(way, 14 * dt)
    if reel.input.pressed("jump") then
        hero:jump()
    end
    if reel.input.pressed("fire") then
        throw(aim())
    end
    keep_dry()

    local footing = hero:footing()
    squash.velocity = squash.velocity + (footing.jumped and 5 or 0) - 0.7 * footing.landing_speed
    local stride = footing.grounded and push:length() * math.sin(reel.time() * 16) or 0
    local height = reel.clamp(squash:follow(1), 0.5, 1.5)
    figure.scale = { height ^ -0.5, height, height ^ -0.5 }
    figure.rotation = { roll = 0.1 * stride, pitch = 0.12 * push:length() }

    local x = focus:follow(hero.position.x) * 0.3 + 1.6
    reel.camera.set { position = { x, 10, 22.5 }, target = { x, 1.5, 0 }, fov = 0.72 }
end

return player
