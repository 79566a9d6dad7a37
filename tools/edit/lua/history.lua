-- Undo. A document is plain tables, and every change to them goes through here, so a mode needs no
-- undo code of its own.

---@class edit.step
---@field changes table[]
---@field is_undone? boolean
---@field stands_alone? boolean Whether it is never joined to those of a script.
---@field joins_previous? boolean Whether the two are undone as one.

local history = {
    ---Differs after every change, undo and redo.
    version = 0,
    ---@type edit.step[]
    done = {},
    ---@type edit.step[]
    undone = {},
}

-- The changes that are not yet part of a step.
local pending = {}

local function apply(change, is_forward)
    history.version = history.version + 1
    if change.kind == "set" and is_forward then
        change.owner[change.key] = change.new
    elseif change.kind == "set" then
        change.owner[change.key] = change.old
    elseif (change.kind == "insert") == is_forward then
        table.insert(change.owner, change.key, change.item)
    else
        table.remove(change.owner, change.key)
    end
end

local function make(change)
    apply(change, true)
    pending[#pending + 1] = change
end

---`owner[key] = value`
---@param owner table
---@param key any
---@param value any
function history.set(owner, key, value)
    if owner[key] ~= value then
        make { kind = "set", owner = owner, key = key, old = owner[key], new = value }
    end
end

---@param list table
---@param index integer
---@param item any
function history.insert(list, index, item)
    make { kind = "insert", owner = list, key = index, item = item }
end

---@param list table
---@param index integer
function history.remove(list, index)
    make { kind = "remove", owner = list, key = index, item = list[index] }
end

---A place in the pending changes, for `take_back`.
---@return integer
function history.mark()
    return #pending
end

---Takes back the pending changes that came after a mark.
---@param mark integer
function history.take_back(mark)
    while #pending > mark do
        apply(table.remove(pending), false)
    end
end

---Makes one step of the pending changes, if there are any.
---@return edit.step?
function history.commit()
    if #pending == 0 then
        return nil
    end
    local step = { changes = pending }
    pending = {}
    history.done[#history.done + 1] = step
    history.undone = {}
    return step
end

---@return boolean was_possible
function history.undo()
    local count = #history.done
    repeat
        local step = table.remove(history.done)
        if step then
            for index = #step.changes, 1, -1 do
                apply(step.changes[index], false)
            end
            step.is_undone = true
            history.undone[#history.undone + 1] = step
        end
    until not (step and step.joins_previous)
    return count > 0
end

---@return boolean was_possible
function history.redo()
    local undone = history.undone
    local count = #undone
    while #undone > 0 and (#undone == count or undone[#undone].joins_previous) do
        local step = table.remove(undone)
        for _, change in ipairs(step.changes) do
            apply(change, true)
        end
        step.is_undone = false
        history.done[#history.done + 1] = step
    end
    return count > 0
end

---Forgets every step, for another document.
function history.clear()
    pending, history.done, history.undone = {}, {}, {}
    history.version = history.version + 1
end

return history
