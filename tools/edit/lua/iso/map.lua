-- The open isometric map, and the commands that change it. Its content is only its text and its
-- selection: the program does each edit, and describes the result.

local commands = require("commands")
local documents = require("documents")
local history = require("history")
local host = require("host")
local log = require("log")

---@class edit.iso_map
---@field width integer
---@field depth integer
---@field headroom integer
---@field image_size reel.vec2
---@field tiles integer[][] The heights of each one's corners, and then its surface or 0 for a pit.
---@field surfaces { name: string, grip: number, tag: integer, solid: boolean, color: number[] }[]
---@field objects { kind: string, x: number, z: number, height: number, value: integer }[]
---@field hidden integer[] Indices of tiles, from 0.
---@field layers string[]

local map = {
    CORNERS = { "north", "east", "south", "west" },
    LAYERS = { "back", "middle", "front" },
    ---The name that the template can be drawn by.
    TEMPLATE = "the map's template",
}

local function ask(path, content, ...)
    local words = { ... }
    for index, word in ipairs(words) do
        words[index] = tostring(word):gsub("\n", " ")
    end
    return host.call("iso_map", path, content.text, content.selection, table.concat(words, "\n"))
end

---Asks the program about the open map.
---@param ... string|number
---@return string
function map.ask(...)
    return ask(documents.current().path, documents.current().content, ...)
end

---@param text string
---@param path string
---@return table
function map.load(text, path)
    local selection, tidy = ask(path, { text = text, selection = "" }):match("^(%d*)\n(.*)")
    return { text = tidy, selection = selection }
end

local function change(...)
    local content = documents.current().content
    local selection, text = map.ask(...):match("^(%d*)\n(.*)")
    history.set(content, "text", text)
    history.set(content, "selection", selection)
end

local function read_line(facts, kind, rest)
    local values = {}
    for word in rest:gmatch("%S+") do
        values[#values + 1] = tonumber(word) or word
    end
    local first, second, third, fourth, fifth = table.unpack(values)
    if kind == "size" then
        facts.width, facts.depth, facts.headroom = first, second, third
        facts.image_size = reel.vec2(fourth, fifth)
    elseif kind == "tile" then
        table.insert(facts.tiles, values)
    elseif kind == "surface" then
        local surface = { name = first, grip = second, tag = third, solid = fourth == 1 }
        surface.color = { table.unpack(values, 5) }
        table.insert(facts.surfaces, surface)
    elseif kind == "object" then
        table.insert(
            facts.objects,
            { kind = first, x = second, z = third, height = fourth, value = fifth }
        )
    elseif kind == "hidden" then
        table.insert(facts.hidden, first)
    else
        table.insert(facts.layers, rest)
    end
end

local known = {}

---@return edit.iso_map
function map.facts()
    local text = documents.current().content.text
    if known.text ~= text then
        local facts = { tiles = {}, surfaces = {}, objects = {}, hidden = {}, layers = {} }
        for kind, rest in map.ask("describe"):gmatch("(%a+) ([^\n]*)") do
            read_line(facts, kind, rest)
        end
        known = { text = text, facts = facts }
    end
    return known.facts
end

local function define(doc, run, kind)
    local name = doc:match("^edit%.([%w_]+)")
    commands.define { name = name, doc = doc, run = run, mode = "map", kind = kind }
end

local function whole(value, what)
    return math.tointeger(commands.expect(value, "number", what))
        or error(what .. " must be a whole number", 0)
end

local function index_of(names, name, what)
    for index, known_name in ipairs(names) do
        if known_name == name then
            return index - 1
        end
    end
    error(("the %s are %s"):format(what, table.concat(names, ", ")), 0)
end

local function change_selected(...)
    if not documents.current().content.selection:find("1") then
        error("no tile is selected", 0)
    end
    change(...)
end

define(
    "edit.select_tiles(x, z, to_x, to_z, adds): selects a rectangle; or nothing",
    function(x, z, to_x, to_z, adds)
        local content, facts, marks = documents.current().content, map.facts(), {}
        x, z = whole(x or -1, "x"), whole(z or -1, "z")
        to_x, to_z = whole(to_x or x, "to_x"), whole(to_z or z, "to_z")
        for index = 0, #facts.tiles - 1 do
            local column, row = index % facts.width, math.floor(index / facts.width)
            local is_inside = (column - x) * (column - to_x) <= 0 and (row - z) * (row - to_z) <= 0
            marks[index + 1] = is_inside and "1"
                or adds and content.selection:sub(index + 1, index + 1)
                or "0"
        end
        history.set(content, "selection", table.concat(marks))
    end
)

define("edit.select_alike(x, z): adds the tiles that join this one and are like it", function(x, z)
    change("select_alike", whole(x, "x"), whole(z, "z"))
end)

define(
    "edit.place_tiles { north, east, south, west }: lays tiles of these heights",
    function(corners)
        commands.expect(corners, "table", "the corners")
        local heights = {}
        for index, name in ipairs(map.CORNERS) do
            heights[index] = whole(corners[index] or corners[1], name)
        end
        change_selected("place", table.unpack(heights))
    end
)

define("edit.clear_tiles(): makes the selection a pit", function()
    change_selected("place")
end)

define("edit.raise_tiles(half_units): raises the selection whole, as a step", function(amount)
    change_selected("raise", whole(amount, "the amount"))
end)

define("edit.raise_hill(half_units): raises the selection, with slopes around it", function(amount)
    change_selected("raise_smoothly", whole(amount, "the amount"))
end)

define(
    'edit.raise_corner("north", half_units): raises one corner of each tile',
    function(name, amount)
        change_selected(
            "raise_corner",
            index_of(map.CORNERS, name, "corners"),
            whole(amount, "the amount")
        )
    end
)

define(
    "edit.define_surface(name, { grip, tag, solid, color }): adds or changes one",
    function(name, given)
        local old = { grip = 1, tag = 0, solid = false, color = { 0.78, 0.78, 0.78 } }
        for _, surface in ipairs(map.facts().surfaces) do
            old = surface.name == name and surface or old
        end
        local new = commands.options(given, old)
        local red, green, blue = reel.vec3(new.color):unpack()
        commands.expect(name, "string", "the name")
        change(
            "define",
            name,
            new.grip,
            whole(new.tag, "tag"),
            new.solid and 1 or 0,
            red,
            green,
            blue
        )
    end
)

define("edit.set_surface(name): gives the selection a surface", function(name)
    change_selected("surface", commands.expect(name, "string", "the name"))
end)

define("edit.add_object(kind, x, z, value): places an object, in tiles", function(kind, x, z, value)
    commands.expect(kind, "string", "the kind")
    change(
        "object",
        kind,
        commands.expect(x, "number", "x"),
        commands.expect(z, "number", "z"),
        whole(value or 0, "the value")
    )
end)

define("edit.remove_objects(): removes those on the selection", function()
    change_selected("remove_objects")
end)

define(
    "edit.resize_map(width, depth): adds or drops tiles at the near edges",
    function(width, depth)
        change("resize", whole(width, "the width"), whole(depth, "the depth"))
    end
)

define('edit.set_layer("back", path): takes a painted layer; or drops it', function(name, path)
    local layer = index_of(map.LAYERS, name, "layers")
    change("layer", layer, commands.expect(path or "", "string", "the path"))
    if path and path ~= "" then
        log.add("note", (map.ask("check"):gsub("\n$", "")))
    end
end)

define("edit.check_layers(): merges the layers' characters, and tries the cache", function()
    log.add("note", (map.ask("check"):gsub("\n$", "")))
end, "outside")

define("edit.export_map(): writes the template and the collision data beside the map", function()
    log.add("note", (map.ask("export"):gsub("\n$", "")))
end, "outside")

return map
