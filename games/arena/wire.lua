-- What a server and its clients share, and orders as numbers.

local vec3 = reel.vec3

local BUTTONS = { "jump", "fire", "reload", "use", "flashlight" }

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
    reel.net.define("match", { fields = fields({}, "time_left frag_limit winner vault pickups") })
    reel.net.define("barrel", { priority = 0.3 })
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
    return { move.x, move.z, aim.x, aim.y, aim.z, orders.rise or 0, orders.slot or 0, buttons }
end

local function whole(number, most)
    return math.floor(reel.clamp(number, 0, most))
end

---The numbers are a client's, so each is held to what a player could give.
---@param numbers number[]
---@return Orders?
function wire.unpack(numbers)
    if #numbers ~= 8 then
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
    }
    for bit, name in ipairs(BUTTONS) do
        orders[name] = wire.has_bit(whole(numbers[8], 255), bit)
    end
    return orders
end

return wire
