-- The start of the editor, and runs of a script over many files.

local commands = require("commands")
local documents = require("documents")
local host = require("host")
local log = require("log")
local macros = require("macros")
local sandbox = require("sandbox")

local NEW_SCENE = "main.scene"

local batch = {}

local function named_paths()
    local paths = {}
    for path in (host.option("paths") or ""):gmatch("[^\0]+") do
        paths[#paths + 1] = path
    end
    return paths
end

local function every_scene()
    local scenes = commands.edit.files(".scene")
    return #scenes > 0 and scenes or { NEW_SCENE }
end

local function first_document()
    local last = host.option("window") and host.try("kept", "last")
    if last and (host.exists(last) or host.try("kept", "unsaved " .. last)) then
        return last
    end
    local scenes = every_scene()
    for _, path in ipairs(scenes) do
        if not path:find("/") then
            return host.exists(NEW_SCENE) and NEW_SCENE or path
        end
    end
    return scenes[1]
end

local function run_on(path, chunk)
    documents.open(path)
    reel.random_seed(0)
    sandbox.run(chunk)
    if host.option("save") and documents.is_changed() then
        commands.edit.save()
    elseif documents.is_changed() and not host.option("picture") then
        log.add("note", documents.current().path .. ": changed, but not saved without --save")
    elseif not documents.is_changed() and not host.exists(documents.current().path) then
        log.add("note", path .. ": no such file, so the script ran on an empty one")
    end
end

local function run_script(code, paths)
    local chunk = sandbox.compile(code, host.option("script_name") or "")
    local failures = 0
    for index, path in ipairs(paths) do
        if #paths > 1 then
            log.add("note", ("[%d/%d] %s"):format(index, #paths, path))
        end
        local is_done, problem = pcall(run_on, path, chunk)
        if not is_done then
            failures = failures + 1
            problem = tostring(problem)
            log.add("problem", problem:sub(1, #path) == path and problem or path .. ": " .. problem)
        end
    end
    host.quit(failures > 0)
end

function batch.start()
    sandbox.load_scripts()
    macros.load_shortcuts()
    local code, paths = host.option("script"), named_paths()
    if code then
        run_script(code, #paths > 0 and paths or every_scene())
    elseif #paths > 1 then
        error("reel edit opens one file in a window; give --script or --run for several", 0)
    else
        documents.open(paths[1] or first_document())
    end
end

return batch
