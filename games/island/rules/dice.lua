-- Chance, from a stream of the rules' own, so that nothing that is shown changes the island.

local STREAM = "island rules"
local PRIME = 2147483647

local dice = {}

---@param seed integer
function dice.seed(seed)
    reel.random_seed_stream(STREAM, seed)
end

---@param chance number
---@return boolean
function dice.rolls(chance)
    return chance > 0 and reel.random_from(STREAM) < chance
end

---@param low number
---@param high number
---@return number
function dice.between(low, high)
    return reel.random_from(STREAM, low, high)
end

---@param low integer
---@param high integer
---@return integer
function dice.whole(low, high)
    return reel.random_int_from(STREAM, low, high)
end

---@generic T
---@param list T[] Not empty.
---@return T
function dice.pick(list)
    return list[dice.whole(1, #list)]
end

---From 0 to 1, and always the same for the same two numbers. It draws nothing from the stream.
---@param first integer
---@param second integer
---@return number
function dice.mix(first, second)
    local mixed = (first * 1000003 + second * 7919) % PRIME
    for _ = 1, 3 do
        mixed = (mixed * mixed + 48271 * mixed + 1234567891) % PRIME
    end
    return mixed / PRIME
end

return dice
