-- The open document: reading, saving, and the copy from which it is recovered.

local commands = require("commands")
local history = require("history")
local host = require("host")
local log = require("log")

---A kind of document. Each file of `modes/` returns one.
---@class edit.mode
---@field name string What its commands give as their `mode`, such as "scene".
---@field opens fun(path: string): boolean
---@field blank fun(path: string): string The text of a new document.
---@field load fun(text: string, path: string): table The content, which only `history` changes.
---@field text fun(content: table): string
---@field frame fun(layout: edit.layout) Draws the view, and its panels through `layout.panel`.
---@field input? fun(event: edit.event): boolean? True if it has used a key.
---@field menus? { title: string, [integer]: edit.action }[]
---@field toolbar? fun() Adds widgets to a row of the top bar.
---@field problems? fun(): string[] What would keep a game from loading the document.
---@field leave? fun() Takes away what it has spawned.
---@field stop? fun() Ends a simulation.
---@field files_changed? fun()

---@class edit.document
---@field path string
---@field mode edit.mode
---@field content table
---@field bytes? string What the file held when it was last read or written.
---@field stale_bytes? string What it held when recovered changes were made, if that was other.
---@field saved_text string

local RECOVERY_MARK = "Reel recovery 1\n"
local AUTOSAVE_SECONDS = 0.5
local BYTE_ORDER_MARK = "\u{feff}"

local documents = {
    ---@type edit.mode[]
    modes = {},
}

---@type edit.document
local current
local kept_version, kept_at, seen_stamp = 0, 0, nil
local known = { version = -1 }

---@param mode edit.mode
function documents.add_mode(mode)
    documents.modes[#documents.modes + 1] = mode
end

---@param path string
---@return edit.mode?
function documents.mode_for(path)
    for _, mode in ipairs(documents.modes) do
        if mode.opens(path) then
            return mode
        end
    end
end

---@return edit.document
function documents.current()
    return current
end

---The document's text as it is now.
---@return string
function documents.text()
    if known.version ~= history.version then
        known = { version = history.version, text = current.mode.text(current.content) }
    end
    return known.text
end

---Whether it differs from what is saved.
---@return boolean
function documents.is_changed()
    return documents.text() ~= current.saved_text
end

---The path, with a star if there is something to save.
---@return string
function documents.title()
    local is_changed = not commands.is_idle() or documents.is_changed()
    return current.path .. (is_changed and " *" or "")
end

---Keeps the unsaved changes in the save folder. Runs without a window leave that alone.
function documents.keep()
    if not current or not host.option("window") then
        return
    end
    kept_version, kept_at = history.version, host.clock()
    local base = current.stale_bytes or current.bytes or ""
    local kept = RECOVERY_MARK .. string.pack("s4", base) .. documents.text()
    host.call("keep", "unsaved " .. current.path, documents.is_changed() and kept or "")
end

local function recover(kept)
    if kept:sub(1, #RECOVERY_MARK) ~= RECOVERY_MARK then
        error("they were kept by another version of Reel", 0)
    end
    local base, at = string.unpack("s4", kept, #RECOVERY_MARK + 1)
    history.set(current, "content", current.mode.load(kept:sub(at), current.path))
    if current.bytes and base ~= current.bytes then
        history.set(current, "stale_bytes", base)
    end
end

local function recover_if_kept()
    local kept = host.option("window") and host.try("kept", "unsaved " .. current.path)
    if not kept then
        return
    end
    local is_recovered, problem = pcall(recover, kept)
    if is_recovered and documents.is_changed() then
        history.commit().stands_alone = true
        log.add("note", current.path .. ": recovered unsaved changes; Undo drops them")
        if current.stale_bytes then
            log.add("problem", current.path .. ": the file has changed since they were made")
        end
        return
    end
    history.take_back(0)
    if not is_recovered then
        log.add("problem", current.path .. ": cannot recover its unsaved changes: " .. problem)
    end
end

local function read(path, mode)
    local bytes = host.exists(path) and host.call("read", path) or nil
    local text = bytes and host.call("normalize", bytes) or mode.blank(path)
    local content = mode.load(text, path)
    return content, bytes, mode.text(content)
end

---Opens a file, or starts one that does not exist.
---@param path string
function documents.open(path)
    path = path:gsub("\\", "/"):gsub("^%./", "")
    local mode = documents.mode_for(path) or error(path .. ": the editor cannot open it", 0)
    local _, problem = host.read(path)
    if problem and not problem:find("no such file$") then
        error(problem, 0)
    end
    local content, bytes, text = read(path, mode)
    documents.keep()
    if current and current.mode.leave then
        current.mode.leave()
    end
    history.clear()
    current = {
        path = path,
        mode = mode,
        content = content,
        bytes = bytes,
        saved_text = text,
    }
    commands.mode = mode.name
    seen_stamp = host.try("stamp", path)
    recover_if_kept()
    kept_version = history.version
end

---Goes back to what the file holds, as a change that can be undone.
function documents.revert()
    local content
    content, current.bytes, current.saved_text = read(current.path, current.mode)
    history.set(current, "content", content)
    history.set(current, "stale_bytes", nil)
end

-- With the line ends and the byte order mark that the file came with.
local function encoded()
    local text, old = documents.text(), current.bytes or ""
    if current.bytes and text == current.saved_text then
        return old
    end
    text = old:find("\r", 1, true) and text:gsub("\n", "\r\n") or text
    return old:sub(1, #BYTE_ORDER_MARK) == BYTE_ORDER_MARK and BYTE_ORDER_MARK .. text or text
end

---@param path string
---@param overwrites boolean Whether it may replace what the editor has not seen.
function documents.save(path, overwrites)
    local bytes, there = encoded(), host.read(path)
    local is_own = path == current.path
    if documents.mode_for(path) ~= current.mode then
        error(("%s: is not the name of a %s file"):format(path, current.mode.name), 0)
    elseif
        there
        and there ~= bytes
        and not overwrites
        and not (is_own and there == (current.stale_bytes or current.bytes))
    then
        local cause = is_own and "has been changed by another program" or "exists"
        error(("%s: %s; give `overwrite = true` to replace it"):format(path, cause), 0)
    end
    if there ~= bytes then
        host.write(path, bytes)
    end
    current.bytes, current.saved_text, current.stale_bytes = bytes, documents.text(), nil
    documents.keep()
    current.path, seen_stamp = path, host.try("stamp", path)
end

local function follow_file()
    local stamp = host.try("stamp", current.path)
    local is_new = stamp and stamp ~= seen_stamp and host.read(current.path) ~= current.bytes
    seen_stamp = stamp
    if is_new and documents.is_changed() then
        log.add("problem", current.path .. ": has been changed by another program")
    elseif is_new then
        documents.revert()
        history.commit()
        log.add("note", current.path .. ": read again, because another program has changed it")
    end
end

---Between commands: autosaves, and notices what other programs do to the file.
function documents.watch()
    local is_well, problem = pcall(function()
        follow_file()
        if kept_version ~= history.version and host.clock() > kept_at + AUTOSAVE_SECONDS then
            documents.keep()
        end
    end)
    if not is_well then
        log.add("problem", tostring(problem))
    end
end

return documents
