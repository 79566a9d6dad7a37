-- The third-person rig: jump at a wall to grab its ledge, leap for the rope and swing over the
-- water, lock on to the totem, or look through the hero's eyes. The camera stays out of the walls.

local hero, totem

local function block(position, size, color)
    local def = { shape = "box", position = position, size = size, color = color, body = "static" }
    return reel.spawn(def)
end

local function tower(z, depth)
    block({ 0, 1.2, z }, { 6, 2.4, depth }, "#d6c7a5")
    block({ 0, 2.5, z }, { 6, 0.2, depth }, "#e8dfcb")
end

function reel.load()
    reel.fog { start = 25, distance = 90 }
    reel.spawn { shape = "plane", size = 400, color = "#8fae8b", body = "static" }
    reel.spawn { shape = "box", size = { 200, 0.02, 6 }, position = { z = -11 }, color = "#4fa3d9" }
    tower(-5.5, 4)
    tower(-18.5, 8)
    for side = -1, 1, 2 do
        block({ 3.6 * side, 4.5, -11 }, { 0.4, 9, 0.4 }, "#8a5a36")
    end
    block({ 0, 9, -11 }, { 8.4, 0.4, 0.5 }, "#b9824f")
    reel.spawn {
        rope = { to = { 0, -4.3, 0 }, radius = 0.04, air_friction = 2 },
        position = { 0, 8.8, -11 },
        color = "#f2d49b",
        tags = "swing",
    }
    totem = block({ 0, 3.5, -19.5 }, { 0.6, 1.8, 0.6 }, "#8f6bd1")

    hero = reel.spawn { model = "climber.glb", position = { z = 1 }, rotation = { yaw = math.pi } }
    hero:third_person()
    reel.input.capture_mouse()
    reel.input.set_look(0.75, -0.1)
    reel.input.bind("lock", "key:q mouse:right pad:left_trigger")
    reel.input.bind("view", "key:v pad:y")
    reel.input.bind("tour", "key:t pad:back")
end

function reel.tick()
    hero:lock_on(reel.input.down("lock") and totem or nil)
    if reel.input.pressed("view") then
        hero.first_person = not hero.first_person
    end
    if reel.input.pressed("tour") then
        local points = { { 9, 4, 0 }, { 11, 8, -12 }, { 0, 7, -27 }, { -10, 5, -10 } }
        reel.camera.fly { points = points, targets = { { 0, 3, -11 } }, time = 6 }
    end
end

function reel.draw()
    local help =
        "{jump} jump    {use} let go    {lock} lock on    {view} first person    {tour} tour"
    reel.draw_text(help, { 0, -24 }, { anchor = "bottom", background = "#1d2633b0", radius = 8 })
end

function reel.demo()
    local mode, z = hero:movement().mode, hero.position.z
    if z < -16 then
        reel.input.hold("lock")
        reel.input.hold("move_x", 1)
        return
    end
    local at_an_edge = mode == "ground" and (math.abs(z + 2) < 0.3 or math.abs(z + 7.5) < 0.2)
    hero:steer { move = { z = -1 }, jump = at_an_edge or mode == "swing" and z < -12.6 }
end
