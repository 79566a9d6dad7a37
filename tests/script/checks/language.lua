local check = require("check")
local equal, refuses = check.equal, check.refuses

local function keys(...)
    local list = {}
    for key in ... do
        list[#list + 1] = type(key) == "table" and key.name or tostring(key)
    end
    return table.concat(list, " ")
end

-- One order for `pairs` and `next`
local older, newer = { name = "older" }, { name = "newer" }
local mixed = { "x", "y", b = 1, a = 1, [10] = 1, [-1] = 1, [0.5] = 1, [true] = 1, [false] = 1 }
mixed[newer], mixed[older], mixed.long_name_2, mixed.long_name_1 = 1, 1, 1, 1
local order = "1 2 10 -1 0.5 a b long_name_1 long_name_2 false true older newer"
equal(keys(pairs(mixed)), order)
equal(keys(next, mixed), order)
equal(next(mixed, "a"), "b")
equal(next {}, nil)

-- Keys may be removed on the way.
for _, walk in ipairs {
    pairs,
    function(t)
        return next, t
    end,
} do
    local letters, seen = { a = 1, b = 1, c = 1, d = 1 }, ""
    for key in walk(letters) do
        seen, letters[key], letters.c = seen .. key, nil, nil
    end
    equal(seen, "abd")
end

local numbers = {}
for i = 1, 500 do
    numbers[i * 7919 % 1009] = true
end
local previous = 0
for key in pairs(numbers) do
    assert(key > previous)
    previous = key
end

-- Ties keep their order.
local cards = {}
for i = 1, 300 do
    cards[i] = { rank = math.random(5), place = i }
end
table.sort(cards, function(a, b)
    return a.rank < b.rank
end)
for i = 2, #cards do
    assert(cards[i - 1].rank * 1000 + cards[i - 1].place < cards[i].rank * 1000 + cards[i].place)
end

-- `#` depends on what a table holds, not on how it was built.
for pattern = 0, 255 do
    local roomy, sparse = { 0, 0, 0, 0, 0, 0, 0, 0 }, {}
    for i = 8, 1, -1 do
        roomy[i] = pattern % 2 ^ i >= 2 ^ (i - 1) or nil
        sparse[i] = roomy[i]
    end
    equal(#roomy, #sparse)
    assert(roomy[#roomy + 1] == nil and (#roomy == 0 or roomy[#roomy]))
end

-- Serials stand for addresses.
local first, second = {}, {}
equal(tonumber(("%p"):format(second)) - tonumber(tostring(first):match("0x.*")), 1)

-- The collector does not show.
local cache = setmetatable({ {} }, { __mode = "v" })
collectgarbage()
assert(cache[1])
equal(collectgarbage("count"), 0)
refuses("setmetatable({}, { __gc = print })", "use __close")

equal(2 ^ 10, 1024)
equal(math.log(1000, 10), 3)
equal(math.log(8, 2), 3)
check.near(math.sin(math.pi / 6), 0.5)
check.near(math.atan(1, -1), math.pi * 3 / 4)
math.randomseed(7)
local roll = math.random(1000000)
math.randomseed(7.5)
equal(math.random(1, 1000000), roll)
equal(math.type(math.random(0)), "integer")
refuses("math.random(2, 1)", "interval is empty")

-- Nothing reaches outside.
for _, name in ipairs { "io", "os", "debug", "dofile", "loadfile" } do
    equal(_G[name], nil)
    check.fails("no module", require, name)
end
equal(string.dump, nil)
equal(package.loadlib, nil)
assert(select(2, load("\27Lua", "chunk", "b")):find("attempt to load a binary chunk"))
equal(load("return 1 + 1")(), 2)

print("ok")
