-- Copies the selection around a point. The count, the sweep and the rise are properties of the new
-- group, and changing one builds the copies again from its first child.

local MOST_COPIES = 1000

local function build(array)
    local count = edit.get(array, "properties.count")
    local sweep = edit.get(array, "properties.sweep") or 360
    local rise = edit.get(array, "properties.rise") or 0
    assert(type(count) == "number" and count <= MOST_COPIES, "count must be a number up to 1000")
    count = math.max(math.floor(count + 0.5), 1)
    local children = edit.children(array)
    local source = assert(table.remove(children, 1), "the array has no first child to copy")
    if #children > 0 then
        edit.select(children)
        edit.delete()
    end
    -- In a whole circle, the last copy stops short of the first.
    local gaps = math.abs(sweep) == 360 and count or count - 1
    local center, rotation, scale = edit.place(array)
    local up = rotation * reel.vec3(0, 1, 0)
    for step = 1, count - 1 do
        edit.select(source)
        edit.duplicate()
        edit.turn(sweep * step / gaps, up, center)
        edit.move(up * (rise * scale.y * step / gaps))
    end
end

edit.generator("radial_array", build)

edit.command {
    name = "radial_array",
    doc = "copies the selection around a point; the group's properties stay editable",
    parameters = {
        { "count", 6, doc = "How many there are, with the first" },
        { "sweep", 360.0, doc = "The degrees that they cover" },
        { "rise", 0.0, doc = "The metres that they climb, as stairs do" },
        { "center", { 0, 0, 0 }, doc = "The point in the world that they stand around" },
    },
    run = function(options)
        if #edit.selection() > 1 then
            edit.group()
        end
        local array = edit.group(edit.unused_name("Radial array"), options.center)
        edit.set("properties", {
            generator = "radial_array",
            count = options.count,
            sweep = options.sweep,
            rise = options.rise,
        })
        return array
    end,
}
