-- Renames the selection, or every entity if nothing is selected.

local function new_name(name, options, number)
    local digits = ("%0" .. options.digits .. "d"):format(number)
    if options.pattern then
        return (name:gsub(options.find, (options.replace:gsub("{n}", digits))))
    end
    local replacement = options.replace:gsub("{n}", digits)
    if options.find == "" then
        return replacement
    end
    return (name:gsub(options.find:gsub("%p", "%%%0"), (replacement:gsub("%%", "%%%%"))))
end

edit.command {
    name = "batch_rename",
    doc = "replaces text in the names of the selection, or of all entities",
    parameters = {
        { "find", "", doc = "The text to replace. Without any, it is the whole name" },
        { "replace", "", doc = "What takes its place. {n} counts the renamed entities" },
        { "pattern", false, doc = "Whether `find` is a Lua pattern, and `replace` may hold %1" },
        { "digits", 1, doc = "The least number of digits in {n}" },
    },
    run = function(options)
        assert(options.find ~= "" or options.replace ~= "", "give `find` or `replace`")
        local selection, count = edit.selection(), 0
        for _, entity in ipairs(#selection > 0 and selection or edit.entities()) do
            local name = edit.get(entity, "name")
            if name:find(options.find, 1, not options.pattern) then
                count = count + 1
                edit.select(entity)
                edit.rename(new_name(name, options, count))
            end
        end
        edit.select(selection)
        return count
    end,
}
