-- Moves each selected entity by chance, and may turn and scale it too, so that copies stop looking
-- like copies.

local function between(low, high)
    return low + (high - low) * math.random()
end

edit.command {
    name = "random_move",
    doc = "moves, turns and scales each selected entity by chance",
    parameters = {
        { "distance", { 1, 0, 1 }, doc = "The most that it moves each way along X, Y and Z" },
        { "degrees", 0.0, doc = "The most that it turns each way about Y" },
        { "scale", 0.0, doc = "The most that it grows or shrinks, where 0.2 is a fifth" },
        { "seed", 1, doc = "The same seed gives the same result" },
    },
    run = function(options)
        local selection = edit.selection()
        assert(#selection > 0, "nothing is selected")
        math.randomseed(options.seed)
        for _, entity in ipairs(selection) do
            local way = reel.vec3(between(-1, 1), between(-1, 1), between(-1, 1))
            edit.select(entity)
            edit.move(way * reel.vec3(options.distance))
            edit.turn(between(-options.degrees, options.degrees))
            edit.scale(1 + between(-options.scale, options.scale))
        end
        edit.select(selection)
    end,
}
