-- Zones are the level's unseen boxes: entities with a tag, as large as their scale.

local zones = {}

---A function that tells whether a point is in any zone that has this tag now.
---@param tag string
---@return fun(point: reel.vec3): boolean
function zones.tagged(tag)
    local boxes = {}
    for index, zone in ipairs(reel.find_all(tag)) do
        boxes[index] = { middle = zone.position, half = zone.scale / 2 }
    end
    return function(point)
        for _, box in ipairs(boxes) do
            local from, half = point - box.middle, box.half
            if
                math.abs(from.x) <= half.x
                and math.abs(from.y) <= half.y + 0.1
                and math.abs(from.z) <= half.z
            then
                return true
            end
        end
        return false
    end
end

return zones
