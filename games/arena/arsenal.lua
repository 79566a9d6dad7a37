-- The three weapons, in the order of their keys. How they shoot is in weapons/.

---@class Arm
---@field name string That of its file, its model and its pick-up.
---@field refill integer The shots that a pick-up gives.
---@field range number The distance from which bots like to use it.
---@field screen number[] Where its ammo screen is.
---@field held number[] Where it is from the eyes, whose +X is left.

---@type Arm[]
return {
    {
        name = "machine_gun",
        refill = 60,
        range = 11,
        screen = { 0, 0.16, 0 },
        held = { -0.19, -0.3, 0.43 },
    },
    {
        name = "shotgun",
        refill = 8,
        range = 4,
        screen = { 0, 0.16, 0 },
        held = { -0.19, -0.3, 0.43 },
    },
    {
        name = "launcher",
        refill = 4,
        range = 12,
        screen = { 0.105, 0.15, 0.04 },
        held = { -0.3, -0.34, 0.46 },
    },
}
