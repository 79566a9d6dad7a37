-- Writes glTF models into a folder: one of the whole scene, or one for each entity.

local function export_each(folder)
    local selection, used = edit.selection(), {}
    for _, entity in ipairs(#selection > 0 and selection or edit.children()) do
        if edit.has_model(entity) then
            local name = edit.file_name((edit.get(entity, "name"):gsub("^$", "entity")))
            local unique, number = name, 1
            -- Some file systems do not tell capitals from small letters.
            while used[unique:lower()] do
                number = number + 1
                unique = name .. " " .. number
            end
            used[unique:lower()] = true
            edit.select(entity)
            local path = ("%s/%s.glb"):format(folder, unique)
            edit.export(path, { selected = true, centered = true, overwrite = true })
        end
    end
    edit.select(selection)
end

edit.command {
    name = "batch_export",
    doc = "writes the scene, or each of its entities, as a .glb model",
    parameters = {
        { "folder", "export", doc = "Where the models go. Earlier exports there are replaced" },
        { "each", false, doc = "A model for each selected entity, or for each at the top" },
    },
    run = function(options)
        local target = options.folder .. "/" .. edit.path():gsub("%.[^.]*$", "")
        if options.each then
            export_each(target)
        else
            edit.export(target .. ".glb", { overwrite = true })
        end
    end,
}
