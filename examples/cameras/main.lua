-- Four cameras on one cart: isometric, following, turned by the player, and fixed. Debug lines show
-- the cart's box and its road.

local cart
local view = 1

local VIEWS = {
    {
        name = "Orthographic",
        def = { position = { 30, 25, 30 }, target = { y = -0.6 }, height = 13 },
    },
    { name = "Following", follows = true, def = { position = { 0, 9, 7 }, smoothing = 0.5 } },
    {
        name = "Turned by the right stick or the captured mouse",
        follows = true,
        def = { look = true, distance = 6, target = { y = 1 } },
    },
    { name = "Fixed, with a wide lens", def = { position = { 0, 3, 11 }, fov = 1.2 } },
}

local function show(index)
    view = index
    local def = VIEWS[view].def
    def.follow = VIEWS[view].follows and cart or nil
    def.cut = true
    reel.camera.set(def)
    reel.input.capture_mouse(def.look == true)
    reel.input.set_look(0, -0.4)
end

local function road(angle)
    return reel.vec3(math.sin(angle) * 6.4, 0.4, math.cos(angle) * 6.4)
end

local function add_tower(x, z)
    local height = 4.2 - (math.abs(x) + math.abs(z)) / 2 - reel.random()
    local roofs = { "#d9604c", "#3d7fa8", "#e8a33d" }
    reel.spawn {
        shape = "box",
        size = { 1.5, height, 1.5 },
        position = { x, height / 2, z },
        color = "#f2e8d5",
    }
    reel.spawn {
        shape = "box",
        size = { 1.7, 0.2, 1.7 },
        position = { x, height, z },
        color = roofs[math.random(3)],
    }
end

function reel.load()
    reel.spawn {
        shape = "cylinder",
        size = { 18, 1, 18 },
        position = { y = -0.56 },
        color = "#8fb369",
    }
    reel.spawn {
        shape = "cylinder",
        size = { 15, 0.06, 15 },
        position = { y = -0.05 },
        color = "#5d6670",
    }
    reel.spawn { shape = "cylinder", size = { 10.6, 0.2, 10.6 }, color = "#cfc7b5" }
    for x = -2.4, 2.4, 2.4 do
        for z = -2.4, 2.4, 2.4 do
            add_tower(x, z)
        end
    end
    cart = reel.spawn {
        shape = "box",
        size = { 0.9, 0.5, 1.6 },
        position = road(0),
        color = "red",
    }
    reel.spawn { shape = "box", size = { 0.8, 0.4, 0.8 }, position = { y = 0.4 }, parent = cart }
    show(1)
end

function reel.tick()
    if reel.input.pressed("jump") then
        show(view % #VIEWS + 1)
    end
    local angle = reel.time() * 0.5
    cart.position = road(angle)
    cart:look_at(road(angle + 0.01))
    reel.debug_box(cart.position + reel.vec3(0, 0.2, 0), { 1.9, 1.1, 1.9 }, "yellow")
    for step = 3, 29, 2 do
        reel.debug_line(road(angle + step / 20), road(angle + (step + 1) / 20), "white")
    end
end

function reel.draw()
    local text = VIEWS[view].name .. ". Press {jump} for the next camera."
    reel.draw_text(
        text,
        { 0, -20 },
        { anchor = "bottom", size = 20, background = "#263238", radius = 6 }
    )
end

function reel.demo()
    if reel.ticks() % 240 == 0 then
        reel.input.tap("jump")
    end
end
