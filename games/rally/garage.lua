-- The cars, as the player meets them. How each drives is in its file in `cars`.

---@class Model
---@field id string The name of its model and of its `.car` file.
---@field title string
---@field class integer
---@field paints string[] Its own colour, and those of its twins in a race.
---@field motto string

local garage = {}

garage.CLASSES = { "Rookie", "Pro", "Elite" }

---@type Model[]
garage.MODELS = {
    {
        id = "pip",
        title = "Pip",
        class = 1,
        paints = { "#f0483a", "#35c2b0", "#f7a1c4" },
        motto = "Tiny, and turns on a coin",
    },
    {
        id = "baron",
        title = "Baron",
        class = 1,
        paints = { "#59b7e8", "#8a4fc9", "#e8d9b0" },
        motto = "A sofa with a big engine",
    },
    {
        id = "mule",
        title = "Mule",
        class = 1,
        paints = { "#f2a52e", "#5f9e4a", "#b5533c" },
        motto = "Bouncy, and sure on the loose",
    },
    {
        id = "wasp",
        title = "Wasp",
        class = 2,
        paints = { "#2463e0", "#ffd21f", "#eef0f2" },
        motto = "Light, sharp and happy sideways",
    },
    {
        id = "bison",
        title = "Bison",
        class = 2,
        paints = { "#f26a1b", "#7a3fd0", "#30343c" },
        motto = "All engine; mind the tail",
    },
    {
        id = "hauler",
        title = "Hauler",
        class = 2,
        paints = { "#27b58a", "#e0455e", "#8f6a48" },
        motto = "Nothing pushes it aside",
    },
    {
        id = "comet",
        title = "Comet",
        class = 3,
        paints = { "#e81f2e", "#a6e022", "#22c4e8", "#eef0f2" },
        motto = "On rails, until it is bumpy",
    },
    {
        id = "rhino",
        title = "Rhino",
        class = 3,
        paints = { "#f5c518", "#3a56d4", "#e8ecef", "#d048a8" },
        motto = "Swallows any landing",
    },
}

---@return Model[]
function garage.of_class(class)
    local found = {}
    for _, model in ipairs(garage.MODELS) do
        if model.class == class then
            table.insert(found, model)
        end
    end
    return found
end

---@return Model?
function garage.find(id)
    for _, model in ipairs(garage.MODELS) do
        if model.id == id then
            return model
        end
    end
end

---Makes a car on the grid.
---@param model Model
function garage.spawn(model, paint, slot)
    local car = reel.spawn {
        model = "models/" .. model.id .. ".glb",
        vehicle_file = "cars/" .. model.id .. ".car",
        tags = "car",
    }
    car:tint_node("Paint", paint)
    car:put_on_grid(slot)
    car:drive { brake = 1 }
    return car
end

return garage
