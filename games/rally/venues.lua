-- The three places to race. The road of each is its file in `tracks`.

---@class Planting
---@field model string
---@field count integer
---@field near number The least and the most distance from the fences.
---@field far number
---@field scale number
---@field color? string

---@class Venue
---@field id string
---@field title string
---@field sun table
---@field sky table
---@field fog table
---@field cloud string
---@field ground string[] Level ground in two shades, then slopes, then peaks.
---@field hills number
---@field mountains number
---@field plantings Planting[]
---@field props string[]
---@field pickups number[] Shares of the lap.

---@type Venue[]
return {
    {
        id = "orchard",
        title = "Orchard Ring",
        sun = { direction = { 0.35, -0.7, 0.55 }, color = "#fff1d6", intensity = 1.1 },
        sky = { top = "#3f8fe6", horizon = "#cfe6f5", ground = "#86a070" },
        fog = { start = 120, distance = 1300 },
        cloud = "#ffffff",
        ground = { "#69a243", "#a3bd4c", "#4c8645", "#6f8fa0" },
        hills = 14,
        mountains = 110,
        plantings = {
            { model = "oak", count = 170, near = 5, far = 70, scale = 1.25 },
            { model = "oak", count = 30, near = 5, far = 40, scale = 1.1, color = "#ffd08a" },
            { model = "poplar", count = 110, near = 4, far = 110, scale = 1.3 },
            { model = "house", count = 14, near = 10, far = 30, scale = 1.1 },
        },
        props = { "crate", "traffic_cone", "crate" },
        pickups = { 0.14, 0.42, 0.9 },
    },
    {
        id = "canyon",
        title = "Copper Canyon",
        sun = { direction = { -0.3, -0.6, 0.6 }, color = "#ffe6c0", intensity = 1.25 },
        sky = { top = "#3d93d9", horizon = "#ffe9c8", ground = "#c99a70", light = 1.2 },
        fog = { start = 100, distance = 1200 },
        cloud = "#ffe6cf",
        ground = { "#dfb97a", "#cf9a5e", "#b8683f", "#9c5238" },
        hills = 10,
        mountains = 80,
        plantings = {
            { model = "cactus", count = 150, near = 4, far = 60, scale = 1.3 },
            { model = "boulder", count = 130, near = 5, far = 70, scale = 1.7, color = "#c47c4c" },
            { model = "butte", count = 26, near = 60, far = 240, scale = 1.3 },
        },
        props = { "barrel", "crate", "barrel" },
        pickups = { 0.3, 0.58, 0.9 },
    },
    {
        id = "summit",
        title = "Frost Summit",
        sun = { direction = { 0.5, -0.6, 0.5 }, color = "#fff0de", intensity = 1.15 },
        sky = { top = "#2b62c9", horizon = "#dcebfb", ground = "#c8d6ee", light = 1.15 },
        fog = { start = 80, distance = 1200 },
        cloud = "#ffffff",
        ground = { "#f4f8fd", "#dde8f7", "#7f89a0", "#ffffff" },
        hills = 20,
        mountains = 230,
        plantings = {
            { model = "fir", count = 380, near = 6, far = 90, scale = 1.35 },
            { model = "boulder", count = 60, near = 5, far = 50, scale = 1.5, color = "#8c94a8" },
            { model = "house", count = 7, near = 10, far = 24, scale = 1, color = "#d8b090" },
        },
        props = { "snowman", "traffic_cone", "crate" },
        pickups = { 0.07, 0.42, 0.7 },
    },
}
