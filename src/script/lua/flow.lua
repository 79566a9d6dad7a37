-- Things that take time: timers, coroutines and tweens. They run on game time, after `reel.tick`
-- and in the order of their starting, and they stop when the level changes.

-- The stubs, which are made from this file, declare a task again with only its public field.
---@diagnostic disable: inject-field, undefined-field

local engine = ...

local now, ticks = reel.time, reel.ticks

-- Ticks add up to a round number of seconds only nearly.
local TOLERANCE = 1e-4

local state = engine.state
state.tasks = {}
-- The task of each coroutine that is running.
state.coroutines = {}
-- For each target of tweens, the tween that changes each field.
state.tweens = {}

---A timer, a coroutine or a tween that has been started.
---@class reel.task
---@field done boolean Whether it has ended or been cancelled.
local Task = {}
Task.__index = Task
Task.__name = "task"

local function check(is_right, label, expected, value)
    if not is_right then
        local got = type(value) == "number" and tostring(value) or engine.type_name(value)
        error(("%s: expected %s, got %s"):format(label, expected, got))
    end
end

local function check_seconds(label, seconds)
    check(type(seconds) == "number" and seconds >= 0, label, "seconds, from 0 up", seconds)
end

local function check_function(label, value)
    check(type(value) == "function", label, "a function", value)
end

-- From the next tick on, `step(task)` runs in each tick in which the time has reached `due`.
local function add_task(step, due)
    local task = setmetatable({ done = false, step = step, due = due, tick = ticks() }, Task)
    state.tasks[#state.tasks + 1] = task
    return task
end

local function release_fields(task)
    local owners = state.tweens[task.target]
    for field in pairs(task.to) do
        owners[field] = nil
    end
    if not engine.raw_next(owners) then
        state.tweens[task.target] = nil
    end
end

---Stops it. A tween leaves its target as it is; a coroutine that is running goes on to its next
---wait.
function Task:cancel()
    if self.done then
        return
    end
    self.done = true
    if self.thread then
        if coroutine.status(self.thread) == "suspended" then
            assert(coroutine.close(self.thread))
        end
    elseif self.target and state.tweens[self.target] then
        release_fields(self)
    end
end

---Calls a function when it ends, unless it is cancelled.
---@param callback fun()
---@return reel.task self
function Task:on_done(callback)
    check_function("task:on_done", callback)
    if self.finished then
        callback()
    else
        self.callbacks = self.callbacks or {}
        self.callbacks[#self.callbacks + 1] = callback
    end
    return self
end

---Stops it when an entity is removed.
---@param entity reel.entity
---@return reel.task self
function Task:stop_with(entity)
    check(engine.type_name(entity) == "entity", "task:stop_with", "an entity", entity)
    self.entity = entity
    return self
end

---Lets it go on when the level changes.
---@return reel.task self
function Task:persist()
    self.persistent = true
    return self
end

local function finish(task)
    if task.done then
        return
    end
    task:cancel()
    task.finished = true
    for _, callback in ipairs(task.callbacks or {}) do
        callback()
    end
end

local function step_timer(task)
    task.callback(task)
    if task.interval then
        task.due = math.max(task.due + task.interval, now())
    else
        finish(task)
    end
end

local function add_timer(label, seconds, callback)
    check_seconds(label, seconds)
    check_function(label, callback)
    local task = add_task(step_timer, now() + seconds)
    task.callback = callback
    return task
end

---Calls a function once, after a time.
---@param seconds number
---@param callback fun(task: reel.task)
---@return reel.task
function reel.after(seconds, callback)
    return (add_timer("reel.after", seconds, callback))
end

---Calls a function again and again, at most once a tick. It gets the task, so it can cancel it.
---@param seconds number
---@param callback fun(task: reel.task)
---@return reel.task
function reel.every(seconds, callback)
    local task = add_timer("reel.every", seconds, callback)
    task.interval = seconds
    return task
end

local function resume(task, ...)
    task.condition, task.awaited = nil, nil
    state.coroutines[task.thread] = task
    local ok, problem = coroutine.resume(task.thread, ...)
    state.coroutines[task.thread] = nil
    task.tick = ticks()
    if not ok then
        task:cancel()
        error(engine.describe_error(problem, task.thread), 0)
    elseif coroutine.status(task.thread) == "dead" then
        finish(task)
    elseif task.done then
        assert(coroutine.close(task.thread))
    end
end

local function step_coroutine(task)
    local is_held = task.awaited and not task.awaited.done
        or task.condition and not task.condition()
    if not is_held and not task.done then
        resume(task)
    end
end

---Runs a function as a coroutine, at once and up to its first wait.
---@param body function
---@param ... any Passed to the function.
---@return reel.task
function reel.start(body, ...)
    check_function("reel.start", body)
    local task = add_task(step_coroutine, now())
    task.thread = coroutine.create(body)
    resume(task, ...)
    return task
end

local function running_task(label)
    return state.coroutines[coroutine.running()]
        or error(label .. " works only in a function that reel.start runs")
end

---In a coroutine, waits for some seconds, for a task to end, or with no argument for the next tick.
---@param what? number|reel.task
function reel.wait(what)
    local task = running_task("reel.wait")
    if what and getmetatable(what) == Task then
        if what.done then
            return
        end
        task.awaited = what
    elseif what ~= nil then
        check_seconds("reel.wait", what)
        task.due = now() + what
    end
    coroutine.yield()
end

---In a coroutine, waits until a function returns a true value. It is asked now, then once a tick.
---@param condition fun(): any
function reel.wait_until(condition)
    local task = running_task("reel.wait_until")
    check_function("reel.wait_until", condition)
    if not condition() then
        task.condition = condition
        coroutine.yield()
    end
end

---How far a change has got, from 0 to 1, after this part of its time.
---@param easing reel.easing
---@param time number
---@return number
function reel.ease(easing, time)
    return engine.ease(engine.find_easing("reel.ease", easing), time)
end

local lerp = reel.lerp

local function step_tween(task)
    local elapsed = now() - task.start
    local has_ended = elapsed >= task.seconds - TOLERANCE
    local amount = has_ended and 1 or engine.ease(task.easing, elapsed / task.seconds)
    local target, from, to = task.target, task.from, task.to
    for _, field in ipairs(task.fields) do
        if to[field] then
            target[field] = has_ended and to[field] or lerp(from[field], to[field], amount)
        end
    end
    if has_ended then
        finish(task)
    end
end

local CONSTRUCTORS =
    { vec2 = reel.vec2, vec3 = reel.vec3, vec4 = reel.vec4, quat = reel.quat, color = reel.color }

-- The goal of a field, as a value of the kind that the field holds.
local function convert_goal(field, current, goal)
    local label = ("reel.tween: %s"):format(field)
    if type(current) == "number" then
        check(type(goal) == "number", label, "a number", goal)
        return goal
    end
    local construct = CONSTRUCTORS[engine.type_name(current)]
    check(construct, label, "the target to hold a number, vector, rotation or colour", current)
    return construct(goal)
end

local function claim_field(task, field)
    local rival = state.tweens[task.target] and state.tweens[task.target][field]
    if rival then
        rival.to[field] = nil
        if not engine.raw_next(rival.to) then
            rival:cancel()
        end
    end
    state.tweens[task.target] = state.tweens[task.target] or {}
    state.tweens[task.target][field] = task
end

---Changes fields of a table or properties of an entity over time, as in
---`reel.tween(door, { position = { 0, 3, 0 } }, 0.5, "out_back")`. It takes each field over from
---any other tween, and stops if its entity is removed.
---@param target table|userdata|reel.entity
---@param goals table The final values: numbers, vectors, rotations or colours.
---@param seconds? number 1 if left out.
---@param easing? reel.easing "smooth" if left out.
---@return reel.task
function reel.tween(target, goals, seconds, easing)
    local kind = type(target)
    check(kind == "table" or kind == "userdata", "reel.tween", "a table or an entity", target)
    check(type(goals) == "table", "reel.tween", "a table of final values", goals)
    check_seconds("reel.tween", seconds or 1)
    local curve = engine.find_easing("reel.tween", easing or "smooth")
    local fields, from, to = {}, {}, {}
    for field, goal in pairs(goals) do
        fields[#fields + 1], from[field] = field, target[field]
        to[field] = convert_goal(field, from[field], goal)
    end
    local task = add_task(step_tween, now())
    task.target, task.fields, task.from, task.to = target, fields, from, to
    task.start, task.seconds, task.easing = now(), seconds or 1, curve
    task.entity = engine.type_name(target) == "entity" and target --[[@as reel.entity]] or nil
    for _, field in ipairs(fields) do
        claim_field(task, field)
    end
    return task
end

local function drop_done_tasks()
    local tasks, kept = state.tasks, 0
    for i = 1, #tasks do
        local task = tasks[i]
        tasks[i] = nil
        if not task.done then
            kept = kept + 1
            tasks[kept] = task
        end
    end
end

local function step(task)
    if task.entity and not task.entity:exists() then
        task:cancel()
    else
        task:step()
    end
end

function engine.step_tasks()
    local tasks, tick, time = state.tasks, ticks(), now() + TOLERANCE
    local any_done = false
    for i = 1, #tasks do
        local task = tasks[i]
        if not task.done and task.due <= time and task.tick < tick then
            step(task)
        end
        any_done = any_done or task.done
    end
    if not any_done then
        return
    end
    -- Whoever waits for a younger task goes on in the tick of its end, so a sequence has no gaps.
    for i = #tasks, 1, -1 do
        local task = tasks[i]
        if not task.done and task.awaited and task.awaited.done then
            step(task)
        end
    end
    drop_done_tasks()
end

-- The clock has jumped, and each task keeps the time that it had left.
function engine.shift_tasks(seconds)
    for _, task in ipairs(state.tasks) do
        task.due = task.due + seconds
        task.start = task.start and task.start + seconds
    end
end

function engine.end_level_tasks()
    for _, task in ipairs(state.tasks) do
        if not task.persistent then
            task:cancel()
        end
    end
    drop_done_tasks()
end
