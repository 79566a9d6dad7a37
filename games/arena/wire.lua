-- What a server and its clients share, and orders as numbers.

local vec3 = reel.vec3

local BUTTONS = { "jump", "reload", "use", "flashlight" }

local wire = {}

local function fields(steps, names)
    local list = {}
    for name in names:gmatch("%S+") do
        table.insert(list, { name = name, step = steps[name] })
    end
    return list
end

function wire.define()
    local steps = { yaw = 0.01, pitch = 0.01, run_x = 0.5, run_z = 0.5 }
    reel.net.define("fighter", {
        fields = fields(
            steps,
            "yaw pitch run_x run_z shots number health armour frags deaths streak dead shield "
                .. "light slot has_2 has_3 ammo_1 ammo_2 ammo_3"
        ),
    })
    local board = "time_left frag_limit winner vault pickups panes"
    reel.net.define("match", { fields = fields({}, board) })
    reel.net.define("barrel", { priority = 0.3 })
    reel.net.define("crate", { priority = 0.3 })
end

---The level's panes of glass, which every machine has in the same order.
---@return reel.entity[]
function wire.panes()
    local panes = {}
    for _, entity in ipairs(reel.find_all()) do
        if entity.name == "Pane" and entity:is_glass() then
            table.insert(panes, entity)
        end
    end
    return panes
end

---What a flag adds to a number that holds several, of which the first has place 1.
function wire.bit(place, is_set)
    return is_set and 2 ^ (place - 1) or 0
end

function wire.has_bit(flags, place)
    return flags % 2 ^ place >= 2 ^ (place - 1)
end

---@param orders Orders
---@param aim reel.vec3 For orders that have none.
---@return number[]
function wire.pack(orders, aim)
    local move, buttons = orders.move or vec3(), 0
    aim = orders.aim or aim
    for bit, name in ipairs(BUTTONS) do
        buttons = buttons + wire.bit(bit, orders[name])
    end
    local numbers =
        { move.x, move.z, aim.x, aim.y, aim.z, orders.rise or 0, orders.slot or 0, buttons }
    local shot = orders.shot
    if shot then
        local from, way = shot.origin, shot.direction
        table.move({ from.x, from.y, from.z, way.x, way.y, way.z, shot.seed }, 1, 7, 9, numbers)
    end
    return numbers
end

local function whole(number, most)
    return math.floor(reel.clamp(number, 0, most))
end

---@param numbers number[]
---@return Shot?
local function unpack_shot(numbers)
    if #numbers ~= 15 then
        return nil
    end
    local held = {}
    for index = 1, 6 do
        held[index] = reel.clamp(numbers[8 + index], -1000, 1000)
    end
    local origin, direction = vec3(held[1], held[2], held[3]), vec3(held[4], held[5], held[6])
    local seed = math.max(whole(numbers[15], 1e7), 1)
    return { origin = origin, direction = direction, seed = seed, kicked = true }
end

---The numbers are a client's, so each is held to what a player could give.
---@param numbers number[]
---@return Orders?
function wire.unpack(numbers)
    if #numbers < 8 then
        return nil
    end
    local held = {}
    for index = 1, 6 do
        held[index] = reel.clamp(numbers[index], -1, 1)
    end
    local aim, slot = vec3(held[3], held[4], held[5]), whole(numbers[7], 3)
    ---@type table<string, any>
    local orders = {
        move = vec3(held[1], 0, held[2]),
        aim = aim:length() > 0.5 and aim:normalized() or nil,
        rise = held[6],
        slot = slot > 0 and slot or nil,
        shot = unpack_shot(numbers),
    }
    for bit, name in ipairs(BUTTONS) do
        orders[name] = wire.has_bit(whole(numbers[8], 255), bit)
    end
    return orders
end

return wire
