-- The level and its looks. A letter of the map is a metre; `makers` says what each one is.
local MAP = [[
                                                      ooo
                                                    o             o o
                                                   o    ######          b
                           o o                          ######   ###########
             o o          o   o       o o               ######   ###########      o o
            o   o            b       o   o              ######   ###########     o   o        F
       oo            ###########                L  S    ######   ###########          ^^   #######
  @       ####   ###############    #  ^^  ###################   #################################
##############   ###############   ###########################   #################################
##############   ###############   ###########################   #################################
]]

local level = {}

---Adds a shape to an entity.
---@param parent reel.entity
---@param shape reel.shape
---@param size number|number[]
---@param position number[]
---@param color string
---@return reel.entity
local function part(parent, shape, size, position, color)
    return reel.spawn {
        parent = parent,
        shape = shape,
        size = size,
        position = position,
        color = color,
    }
end

---An unseen box that reports touches.
---@param place reel.vec3
---@param size number[]
---@param tags string
---@return reel.entity
local function sensor(place, size, tags)
    return reel.spawn {
        position = place,
        size = size,
        tags = tags,
        body = "kinematic",
        collider = { sensor = true },
    }
end

---@type table<string, fun(place: reel.vec3)>
local makers = {
    o = function(place)
        local disc = part(
            sensor(place, { 0.8, 0.8, 0.8 }, "coin"),
            "cylinder",
            { 0.6, 0.12, 0.6 },
            {},
            "#ffc928"
        )
        disc.rotation, disc.glow = { pitch = math.pi / 2 }, "#805000"
    end,
    b = function(place)
        local beetle = sensor(place - { y = 0.2 }, { 0.8, 0.6, 0.8 }, "beetle danger")
        part(beetle, "sphere", { 0.9, 0.7, 1 }, {}, "#7a4cc0")
        part(beetle, "sphere", 0.5, { 0, -0.05, 0.45 }, "#33264d")
        part(beetle, "sphere", 0.18, { 0.2, 0.08, 0.58 }, "white")
        part(beetle, "sphere", 0.18, { -0.2, 0.08, 0.58 }, "white")
        beetle:face { -1, 0, 0 }
    end,
    ["^"] = function(place)
        local spikes = sensor(place - { y = 0.3 }, { 0.7, 0.4, 1 }, "spikes danger")
        for i = -4, 4 do
            part(
                spikes,
                "cone",
                { 0.45, 0.7, 0.45 },
                { i % 2 * 0.5 - 0.25, 0.15, i * 0.3 },
                "#dfe5ee"
            )
        end
    end,
    S = function(place)
        local mushroom = sensor(place - { y = 0.2 }, { 1, 0.6, 1 }, "spring")
        part(mushroom, "cylinder", 0.5, { 0, -0.1, 0 }, "#fff1d6")
        part(mushroom, "sphere", { 1.3, 0.55, 1.3 }, { 0, 0.2, 0 }, "#f0483e")
    end,
    L = function(place)
        local lantern = sensor(place, { 1, 12, 1 }, "lantern")
        part(lantern, "cylinder", { 0.12, 2, 0.12 }, { 0, 0.5, -1 }, "#5a4636")
        part(lantern, "sphere", 0.5, { 0, 1.6, -1 }, "#c9b890")
    end,
    F = function(place)
        local flag = sensor(place, { 1, 12, 1 }, "flag")
        part(flag, "cylinder", { 0.12, 4, 0.12 }, { 0, 1.5, -0.6 }, "white")
        part(flag, "box", { 1.4, 0.9, 0.05 }, { 0.75, 2.95, -0.6 }, "#f0483e")
    end,
}

---A run of ground, with grass where nothing stands on it.
---@param rows string[]
---@param row integer
---@param first integer
---@param last integer
local function lay_ground(rows, row, first, last)
    local y = #rows - row
    local depth = row == #rows and 12 or 1
    reel.spawn {
        shape = "box",
        size = { last - first + 1, depth, 3 },
        position = { (first + last) / 2, y + 0.5 - depth / 2, 0 },
        color = row % 2 == 0 and "#b57a4c" or "#bf8555",
        body = "static",
        tags = "ground",
    }
    for x = first, last do
        if rows[row - 1]:sub(x, x) ~= "#" then
            local color = x % 2 == 0 and "#6fc24a" or "#7acb52"
            reel.spawn {
                shape = "box",
                size = { 1.1, 0.3, 3.2 },
                position = { x, y + 0.36 + x % 2 * 0.004, 0 },
                color = color,
            }
        end
    end
end

---@param width number
local function paint_backdrop(width)
    for x = -30, width + 40, 9 do
        local size = reel.random(16, 26)
        local hill = { x, reel.random(-9, -5), reel.random(-45, -22) }
        reel.spawn {
            shape = "sphere",
            size = { size * 1.3, size, size },
            position = hill,
            color = "#62b56a",
        }
        local cloud = reel.spawn { position = { x * 1.5, reel.random(11, 20), -50 } }
        for i = -1, 1 do
            reel.spawn {
                parent = cloud,
                shape = "sphere",
                size = 4 - i * i,
                position = { x = i * 2 },
                unlit = true,
                no_shadow = true,
            }
        end
    end
end

---Spawns the level.
---@return reel.vec3 start Where the hero starts.
function level.build()
    local rows, start = {}, reel.vec3()
    for line in MAP:gmatch("(.-)\n") do
        rows[#rows + 1] = line
    end
    for row, line in ipairs(rows) do
        for first, after in line:gmatch("()#+()") do
            lay_ground(rows, row, first, after - 1)
        end
        for x, letter in line:gmatch("()([^# ])") do
            local place = reel.vec3(x, #rows - row, 0)
            if letter == "@" then
                start = place
            elseif makers[letter] then
                makers[letter](place)
            end
        end
    end
    paint_backdrop(#rows[#rows])
    return start
end

---Gives the hero a body to see.
---@param hero reel.entity
---@return reel.entity figure What turns and stretches.
function level.dress_hero(hero)
    local figure = reel.spawn { parent = hero }
    part(figure, "capsule", { 0.8, 1.05, 0.8 }, { 0, 0.6, 0 }, "#ff6b4a")
    for side = -1, 1, 2 do
        part(figure, "sphere", 0.26, { side * 0.15, 0.8, 0.3 }, "white")
        part(figure, "sphere", 0.12, { side * 0.15, 0.8, 0.41 }, "#20202c")
        part(figure, "sphere", { 0.3, 0.2, 0.45 }, { side * 0.2, 0.1, 0.08 }, "#5a3426")
    end
    return figure
end

return level
