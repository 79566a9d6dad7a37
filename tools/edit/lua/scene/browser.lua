-- The asset browser: shapes, and the game's models, prefabs, images and materials.

local commands = require("commands")
local documents = require("documents")
local host = require("host")
local menus = require("menus")
local placing = require("scene.placing")
local sculpting = require("scene.sculpting")

local ui = reel.ui

local browser = {}

local built_in = { { label = "Terrain", kind = "ground", run = sculpting.add_terrain } }

local function offer(label, kind, def)
    table.insert(built_in, #built_in, { label = label, kind = kind, def = def })
end

for _, shape in ipairs { "box", "sphere", "cylinder", "cone", "capsule", "torus", "plane" } do
    offer(shape:gsub("^%l", string.upper), "shape", { shape = shape, body = "static" })
end
offer("Lamp", "light", { light = { range = 8 } })
offer("Spot", "light", { light = { type = "spot", direction = { 0, -1, 0 } } })
offer("Pane", "glass", { glass = {}, size = { 2, 2, 1 } })
offer("Pool", "water", { water = {}, size = { 6, 1, 6 } })
offer("Marker", "empty", {})

local filter, listed = "", {}

local function describe(path)
    local asset = { label = host.stem(path), path = path }
    if host.has_extension(path, ".ao.glb") or path == documents.current().path then
        return nil
    elseif host.has_extension(path, ".glb", ".gltf", ".fbx", ".obj", ".dae", ".md5mesh") then
        asset.kind, asset.def = "model", { model = path }
    elseif host.has_extension(path, ".scene") then
        asset.kind, asset.def = "prefab", { prefab = path }
    elseif host.has_extension(path, ".terrain") then
        asset.kind = "ground"
        function asset.run()
            commands.call("add", { terrain = { file = path } })
        end
    elseif host.has_extension(path, ".png", ".jpg", ".jpeg", ".tga") then
        asset.kind, asset.field = "image", "texture"
    elseif host.has_extension(path, ".material") then
        asset.kind, asset.field = "material", "material"
    end
    return asset.kind and asset
end

local function assets()
    local files, open = menus.files(), documents.current().path
    if listed.files ~= files or listed.filter ~= filter or listed.open ~= open then
        listed = { files = files, filter = filter, open = open }
        local all = table.move(built_in, 1, #built_in, 1, {})
        for _, path in ipairs(files) do
            all[#all + 1] = describe(path)
        end
        for _, asset in ipairs(all) do
            local words = ("%s %s"):format(asset.path or asset.label, asset.kind):lower()
            listed[#listed + 1] = words:find(filter:lower(), 1, true) and asset or nil
        end
    end
    return listed
end

local function tip_for(asset)
    local action = asset.field and "Click to give it to the selection."
        or asset.def and "Click, then place it."
        or "Click to add it."
    local more = asset.kind == "prefab" and " A right click opens it." or ""
    return (asset.path and asset.path .. "\n" or "") .. action .. more
end

local function use(asset)
    if asset.field then
        commands.call("set", asset.field, asset.path)
    elseif asset.run then
        asset.run()
    else
        placing.start(asset.path or asset.label, asset.def)
    end
end

function browser.draw()
    filter = ui.text("", filter, { hint = "Find an asset" })
    local all, chosen, opened = assets(), nil, nil
    ui.scroll("assets")
    local rows = ui.rows(#all)
    for index = rows.first, rows.last do
        local asset = all[index]
        ui.group(asset.path or asset.label)
        local is_held = placing.label() == (asset.path or asset.label)
        chosen = ui.item(asset.label, is_held, asset.kind) and asset or chosen
        opened = ui.last().right_clicked and asset.kind == "prefab" and asset.path or opened
        ui.tip(tip_for(asset))
        ui.pop()
    end
    ui.pop()
    ui.pop()
    if chosen then
        use(chosen)
    elseif opened then
        commands.call("open", opened)
    end
end

return browser
