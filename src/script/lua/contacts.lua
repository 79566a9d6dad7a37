-- Handlers for contacts. They run in a fixed order as soon as the bodies have moved, and may spawn
-- and remove anything. An entity has one handler of each kind; nil takes it away.

local engine = ...

local state = engine.state
-- For each entity that listens, its handlers by the kind of contact.
state.listeners = {}
state.listener_room = 0

local function forget_removed_listeners()
    local kept = 0
    for entity in pairs(state.listeners) do
        if entity:exists() then
            kept = kept + 1
        else
            state.listeners[entity] = nil
        end
    end
    state.listener_room = kept + 16
end

local function listen(label, entity, kind, handler)
    if engine.type_name(entity) ~= "entity" then
        error(("%s: expected an entity; call it with a colon"):format(label))
    elseif handler ~= nil and type(handler) ~= "function" then
        error(("%s: expected a function, got %s"):format(label, engine.type_name(handler)))
    elseif entity.body == "none" then
        error(("%s: the entity has no body"):format(label))
    end
    if not state.listeners[entity] then
        if state.listener_room == 0 then
            forget_removed_listeners()
        end
        state.listener_room = state.listener_room - 1
        state.listeners[entity] = {}
    end
    state.listeners[entity][kind] = handler
    engine.listen(entity)
    return entity
end

---Entities with bodies tell of their contacts.
---@class reel.entity
local Entity = engine.entity_members

---Calls a function when something begins to touch it, or enters it if it is a sensor.
---@param handler? fun(other: reel.entity?, contact: reel.contact)
---@return reel.entity self
function Entity:on_touch(handler)
    return (listen("entity:on_touch", self, "begin", handler))
end

---Calls a function when a touch ends, which may be because `other` has been removed.
---@param handler? fun(other: reel.entity?, contact: reel.contact)
---@return reel.entity self
function Entity:on_part(handler)
    return (listen("entity:on_part", self, "end", handler))
end

---Calls a function when one of its joints breaks.
---@param handler? fun(other: reel.entity?, contact: reel.contact)
---@return reel.entity self
function Entity:on_break(handler)
    return (listen("entity:on_break", self, "break", handler))
end

---Calls a function each time that its ragdoll comes to rest, until the task is cancelled.
---@param handler fun(status: reel.ragdoll_status)
---@return reel.task
function Entity:on_rest(handler)
    if engine.type_name(self) ~= "entity" then
        error("entity:on_rest: expected an entity; call it with a colon")
    elseif type(handler) ~= "function" then
        error(("entity:on_rest: expected a function, got %s"):format(engine.type_name(handler)))
    end
    local watch = reel.every(0, function()
        local status = self:is_down() and self:ragdoll_status()
        if status and status.came_to_rest then
            handler(status)
        end
    end)
    return watch:stop_with(self)
end

function engine.contact(contact)
    local handler = state.listeners[contact.entity][contact.kind]
    if handler then
        handler(contact.other, contact)
    end
end
