-- The three weapons, in the order of their keys. How they shoot is in weapons/.

---@class Arm
---@field name string That of its file, its model and its pick-up.
---@field refill integer The shots that a pick-up gives.
---@field noise number How far a shot is heard.
---@field range number The distance from which bots like to use it.
---@field screen number[] Where its ammo screen is.

---@type Arm[]
return {
    { name = "machine_gun", refill = 60, noise = 32, range = 11, screen = { 0, 0.16, 0 } },
    { name = "shotgun", refill = 8, noise = 36, range = 4, screen = { 0, 0.16, 0 } },
    { name = "launcher", refill = 4, noise = 28, range = 12, screen = { 0.105, 0.15, 0.04 } },
}
