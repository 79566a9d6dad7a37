-- What the program does for the editor. Paths count from the game's folder, and cannot leave it.

local call, engine = ...

local host = {
    ---The engine's name for a value's type, such as "vec3".
    ---@type fun(value: any): string
    type_name = engine.type_name,
    ---" (did you mean 'key'?)", if a key of the table is near the name.
    ---@type fun(name: string, known: table): string?
    hint = engine.hint,
    describe_error = engine.describe_error,
    set_hook = engine.debug.sethook,
    ---Calls the program, and gives its answer or else nil and the cause.
    ---@type fun(name: string, ...: string?): string?, string?
    try = call,
}

---Calls the program, and raises its failure.
---@param name string
---@param ... string?
---@return string
function host.call(name, ...)
    local result, problem = call(name, ...)
    return result or error(problem, 0)
end

---@param text string
---@param pattern string
---@return string[]
local function sorted_matches(text, pattern)
    local found = {}
    for match in text:gmatch(pattern) do
        found[#found + 1] = match
    end
    table.sort(found)
    return found
end

---The editor's own modules whose names start with `prefix`.
---@param prefix string
---@return string[]
function host.modules(prefix)
    return sorted_matches("\n" .. host.call("modules"), "\n(" .. prefix .. "[^\n]+)")
end

---Every file of the game.
---@return string[]
function host.files()
    return sorted_matches(host.call("list"), "[^\0]+")
end

---@param name "folder"|"paths"|"script"|"script_name"|"save"|"window"|"picture"
---@return string?
function host.option(name)
    return (call("option", name))
end

---A file's bytes, or nil and the cause.
---@param path string
---@return string?, string?
function host.read(path)
    return call("read", path)
end

---A text file as UTF-8 with `\n` line ends.
---@param path string
---@return string
function host.read_text(path)
    return host.call("normalize", host.call("read", path))
end

---Writes a file atomically.
---@param path string
---@param bytes string
function host.write(path, bytes)
    host.call("write", path, bytes)
end

---@param path string
---@return boolean
function host.exists(path)
    return call("stamp", path) ~= nil
end

---@param path string
---@param ... string Extensions in lower case, such as ".png".
---@return boolean
function host.has_extension(path, ...)
    for _, extension in ipairs { ... } do
        if path:sub(-#extension):lower() == extension then
            return true
        end
    end
    return false
end

---A file's name without its folder and extension.
---@param path string
---@return string
function host.stem(path)
    return (path:match("[^/]*$"):gsub("%.[^.]*$", ""))
end

---Any text as the name of a file that every system takes. Different texts stay different.
---@param text string
---@return string
function host.file_name(text)
    local function escape(character)
        return ("%%%02X"):format(character:byte())
    end
    return (text:gsub('[%c/\\:*?"<>|%%]', escape):gsub("^[. ]", escape))
end

---Real seconds since some moment.
---@return number
function host.clock()
    return tonumber(host.call("clock")) or 0
end

---Asks for another frame, although no input has come.
function host.redraw()
    call("redraw")
end

---@param has_failed? boolean
function host.quit(has_failed)
    call("quit", has_failed and "failed" or "")
end

return host
