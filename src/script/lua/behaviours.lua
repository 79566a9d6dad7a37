-- Behaviours: coroutines of which an entity runs the most urgent that applies.

-- The stubs declare a task only with its public field.
---@diagnostic disable: inject-field, undefined-field

local engine = ...

local state = engine.state
-- For each entity that behaves, the task that chooses for it.
state.minds = {}

---One thing that an entity may do.
---@class reel.behaviour
---@field name string What the debug view and `entity.doing` call it.
---@field run fun(self: reel.entity, reason: any) A coroutine. It gets what `when` returned.
---@field when? fun(self: reel.entity): any Whether to start; left out, always.

local FIELDS = { name = "string", run = "function", when = "function" }

local function check_entity(label, entity)
    if engine.type_name(entity) ~= "entity" then
        error(("%s: expected an entity; call it with a colon"):format(label))
    end
end

local function check_behaviour(index, behaviour)
    local label = ("entity:behave: behaviour %d"):format(index)
    if type(behaviour) ~= "table" then
        error(("%s: expected a table, got %s"):format(label, engine.type_name(behaviour)))
    end
    for field in pairs(behaviour) do
        if not FIELDS[field] then
            local hint = engine.hint(tostring(field), FIELDS) or ""
            error(("%s: unknown field '%s'%s"):format(label, field, hint))
        end
    end
    for field, kind in pairs(FIELDS) do
        local value = behaviour[field]
        if type(value) ~= kind and (value ~= nil or field ~= "when") then
            local got = engine.type_name(value)
            error(("%s: %s: expected a %s, got %s"):format(label, field, kind, got))
        end
    end
end

local function end_behaviour(mind)
    local running, entity = mind.running, mind.entity
    mind.running = nil
    if running then
        running:cancel()
    end
    if running and entity:exists() then
        entity.doing = ""
        if entity:is_agent() then
            entity:halt()
        end
    end
end

local function run_behaviour(mind, behaviour, reason)
    -- It is noted from inside, as the behaviour may replace its mind before it first waits.
    mind.running = state.coroutines[coroutine.running()]:stop_with(mind.entity)
    mind.running.persistent = mind.persistent
    behaviour.run(mind.entity, reason)
end

local function choose(mind)
    if mind.running and mind.running.done then
        end_behaviour(mind)
    end
    for rank = 1, mind.running and mind.rank - 1 or #mind.behaviours do
        local behaviour = mind.behaviours[rank]
        local reason = not behaviour.when or behaviour.when(mind.entity)
        if reason and not mind.done then
            end_behaviour(mind)
            mind.rank, mind.entity.doing = rank, behaviour.name
            reel.start(run_behaviour, mind, behaviour, reason)
            return
        end
    end
end

local function cancel_mind(mind)
    if not mind.done then
        getmetatable(mind).cancel(mind)
        state.minds[mind.entity] = nil
        end_behaviour(mind)
    end
end

---Entities may have behaviours.
---@class reel.entity
local Entity = engine.entity_members

---Gives it behaviours, most urgent first, in place of any that it has; or without a list stops
---them. From the next tick on, the first whose `when` gives a true value runs as a coroutine, until
---it returns or one before it applies. An agent then halts.
---@param behaviours? reel.behaviour[]
---@return reel.task?
function Entity:behave(behaviours)
    check_entity("entity:behave", self)
    if behaviours ~= nil and (type(behaviours) ~= "table" or #behaviours == 0) then
        error("entity:behave: expected a list of behaviours, each with a name and a run")
    end
    for index, behaviour in ipairs(behaviours or {}) do
        check_behaviour(index, behaviour)
    end
    if state.minds[self] then
        state.minds[self]:cancel()
    end
    if not behaviours then
        return nil
    end
    local mind = reel.every(0, choose):stop_with(self)
    mind.behaviours, mind.cancel = behaviours, cancel_mind
    state.minds[self] = mind
    return mind
end

---In a coroutine, sends an agent to a point and waits. It tells whether it got there: not if there
---is no way, if it is halted, or if it has been stuck for three seconds.
---@param goal reel.vec3_like
---@param def? reel.trip_def
---@return boolean arrived
function Entity:walk_to(goal, def)
    check_entity("entity:walk_to", self)
    if not state.coroutines[coroutine.running()] then
        error("entity:walk_to works only in a behaviour, or in a function that reel.start runs")
    end
    self:go_to(goal, def)
    while self:exists() and self:is_agent() do
        local trip = self:trip()
        if trip.state == "arrived" then
            return true
        elseif trip.state == "idle" or trip.state == "blocked" or trip.stuck_time > 3 then
            self:halt()
            -- So that a loop which tries again lets time pass.
            reel.wait()
            return false
        end
        reel.wait()
    end
    return false
end
