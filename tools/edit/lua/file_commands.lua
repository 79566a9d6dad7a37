-- The commands that every mode has: files, undo, play and help.

local commands = require("commands")
local documents = require("documents")
local history = require("history")
local host = require("host")
local log = require("log")

local function define(name, kind, doc, run)
    commands.define { name = name, kind = kind, doc = doc, run = run }
end

local function require_idle()
    if not commands.is_idle() then
        error("it cannot run inside another command", 0)
    end
end

local function save(options)
    local document = documents.current()
    options = commands.options(options, { path = document.path, overwrite = false })
    documents.save(options.path, options.overwrite)
    if host.option("window") then
        log.add("note", options.path .. ": saved")
    end
    for _, problem in ipairs(document.mode.problems and document.mode.problems() or {}) do
        log.add("problem", ("%s: is saved, but will not load: %s"):format(options.path, problem))
    end
end

define("open", "outside", "edit.open(path): opens a file, or starts a new one", function(path)
    require_idle()
    documents.open(commands.expect(path, "string", "the path"))
    if host.option("window") then
        host.try("keep", "last", path)
    end
end)

define("save", "outside", "edit.save { path, overwrite }: saves; both may be left out", save)

define("revert", nil, "edit.revert(): goes back to what is saved", documents.revert)

define("undo", "view", "edit.undo(): gives false if there is nothing to undo", function()
    require_idle()
    return history.undo()
end)

define("redo", "view", "edit.redo(): gives false if there is nothing to redo", function()
    require_idle()
    return history.redo()
end)

define("play", "view", "edit.play(): saves, and runs the game in its own window", function()
    if not host.option("window") then
        error("it needs a window; use `reel run`", 0)
    elseif not host.exists("main.lua") and not host.exists("main.c") then
        error("the folder has no main.lua or main.c; Simulate (F6) needs none", 0)
    end
    save()
    host.call("play")
end)

define("stop", "view", "edit.stop(): ends the game or the simulation", function()
    host.call("stop")
    local mode = documents.current().mode
    if mode.stop then
        mode.stop()
    end
end)

define("quit", "view", "edit.quit(): closes the editor, which keeps unsaved changes", function()
    documents.keep()
    if host.option("window") and documents.is_changed() then
        local path = documents.current().path
        log.add("note", path .. ": has unsaved changes, which return when it is next opened")
    end
    host.quit()
end)

define("path", "query", "edit.path(): the path of the open file", function()
    return documents.current().path
end)

define("text", "query", "edit.text(): the text of the document as it is now", documents.text)

define("files", "query", "edit.files(extension): the game's files that end so", function(extension)
    local found = {}
    for _, path in ipairs(host.files()) do
        if not extension or host.has_extension(path, extension:lower()) then
            found[#found + 1] = path
        end
    end
    return found
end)

define("file_name", "query", "edit.file_name(text): text made safe as one", function(text)
    return host.file_name(commands.expect(text, "string", "the text"))
end)

define("help", "query", "edit.help(word): lists the commands, or those with a word", function(word)
    for _, command in pairs(commands.all) do
        local is_usable = not command.mode or command.mode == commands.mode
        if is_usable and command.doc:find(word or "", 1, true) then
            log.add("output", command.doc)
        end
    end
end)
