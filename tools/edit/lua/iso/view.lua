-- An isometric map on the screen, and what the pointer does there.

local commands = require("commands")
local documents = require("documents")
local host = require("host")
local input = require("input")
local map = require("iso.map")

local CORNER_PLACES = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }
local MOST_MARKED_TILES = 4096

local view = {
    ---Whether the painted layers are shown, and not the template.
    shows_paint = false,
    ---The tile under the pointer, and its nearest corner from 1.
    ---@type { x: integer, z: integer, corner: integer }?
    hover = nil,
}

local area = reel.vec4(0, 0, 1, 1)
-- The pixel of the map that is in the middle of the area.
local center, zoom = reel.vec2(), 1
local framed, drag_start, is_panning

local function to_window(pixel)
    return reel.vec2(area.x + area.z / 2, area.y + area.w / 2) + (pixel - center) * zoom
end

local function to_map(point)
    return center + (point - to_window(center)) / zoom
end

---Where a place of the map is in the window.
---@param x number
---@param z number
---@param height number
---@return reel.vec2
function view.project(x, z, height)
    local facts = map.facts()
    return to_window(
        reel.vec2((facts.depth + x - z) * 16, facts.headroom + (x + z) * 8 - height * 4)
    )
end

function view.frame_all()
    local size = map.facts().image_size
    center, zoom = size / 2, math.min(area.z / size.x, area.w / size.y)
    zoom = zoom >= 1 and math.floor(zoom) or zoom
end

local function outline(index)
    local facts, points = map.facts(), {}
    local x, z = index % facts.width, math.floor(index / facts.width)
    for corner, place in ipairs(CORNER_PLACES) do
        points[corner] = view.project(x + place[1], z + place[2], facts.tiles[index + 1][corner])
    end
    return points
end

local function mark(index, color)
    local north, east, south, west = table.unpack(outline(index))
    reel.draw_path({ north, east, south, west, north }, { color = color, thickness = 2 })
end

local function draw_images(facts)
    local def, corner = { scale = zoom, nearest = true }, to_window(reel.vec2())
    if not (view.shows_paint and facts.layers[1] ~= "") then
        reel.draw_sprite(map.TEMPLATE, corner, def)
    end
    for _, layer in ipairs(view.shows_paint and facts.layers or {}) do
        local path = documents.current().path:match("^(.-)[^/]*$") .. layer
        if layer ~= "" and host.exists(path) then
            reel.draw_sprite(path, corner, def)
        end
    end
end

local function draw_marks(facts)
    local marked = 0
    for _, index in ipairs(facts.hidden) do
        mark(index, "#ff5148")
    end
    for place in documents.current().content.selection:gmatch("()1") do
        marked = marked + 1
        if marked <= MOST_MARKED_TILES then
            mark(place - 1, "#ffc242")
        end
    end
    for _, object in ipairs(facts.objects) do
        local point = view.project(object.x, object.z, object.height)
        reel.draw_circle(point, 4, { color = "#202030" })
        reel.draw_circle(point, 2.5, { color = "#ffffff" })
        if zoom >= 1 then
            reel.draw_text(
                object.kind,
                point - reel.vec2(0, 20),
                { size = 12, outline = 1.5, align = "center" }
            )
        end
    end
    local hover = view.hover
    if hover and hover.x < facts.width and hover.z < facts.depth then
        local index = hover.z * facts.width + hover.x
        mark(index, "#ffffff")
        reel.draw_circle(outline(index)[hover.corner], 4, { color = "#58d0ff" })
    end
end

---@param free reel.vec4
function view.draw(free)
    area = free
    if framed ~= documents.current() then
        framed, view.hover = documents.current(), nil
        view.frame_all()
    end
    reel.draw_fill { color = "#232832" }
    reel.draw_push { clip = area }
    draw_images(map.facts())
    draw_marks(map.facts())
    reel.draw_pop()
end

local function pick()
    local pixel = to_map(input.pointer)
    local x, z, corner = map.ask("pick", pixel.x, pixel.y):match("(%d+) (%d+) (%d+)")
    return x and { x = tonumber(x), z = tonumber(z), corner = tonumber(corner) + 1 } or nil
end

local function drag_selection()
    local to = view.hover or drag_start
    commands.try("select_tiles", drag_start.x, drag_start.z, to.x, to.z, input.held.shift or nil)
end

---@param event edit.event
function view.input(event)
    if event.kind == "move" then
        center = is_panning and center - event.offset / zoom or center
        view.hover = pick()
        if drag_start then
            drag_selection()
        end
    elseif event.kind == "release" or event.kind == "blur" then
        drag_start, is_panning = nil, false
        commands.settle()
    elseif event.is_taken then
        return
    elseif event.kind == "wheel" then
        local under = to_map(input.pointer)
        zoom = reel.clamp(zoom * 1.25 ^ event.amount, 0.05, 16)
        center = center + under - to_map(input.pointer)
    elseif event.kind == "press" and event.name ~= "left" then
        is_panning = true
    elseif event.kind == "press" and not view.hover then
        commands.call("select_tiles")
    elseif event.kind == "press" and input.held.ctrl then
        commands.call("select_alike", view.hover.x, view.hover.z)
    elseif event.kind == "press" then
        drag_start = view.hover
        drag_selection()
    end
end

commands.define {
    name = "project_tile",
    doc = "edit.project_tile(x, z, height): where a place of the map is in the window",
    mode = "map",
    kind = "query",
    run = view.project,
}

return view
