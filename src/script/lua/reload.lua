-- Runs the game's files, the first time and again after an edit. Each is first rewritten, with no
-- line moved, so that it reports its top-level locals and functions and takes over old values.

local engine = ...

local debug, made, patch = engine.debug, engine.made, engine.patch

-- What is known of each file that has run, by its path in lower case.
local files = {}
-- For each file, a function for each top-level local that returns its value.
local getters = {}
engine.state.locals = getters

local PLAIN = { "nil", "boolean", "number", "string", "vec2", "vec3", "vec4", "quat", "color" }
for _, kind in ipairs(PLAIN) do
    PLAIN[kind] = true
end

local function is_plain(value)
    return PLAIN[engine.type_name(value)]
end

-- One run of one file.
local run = {}
run.__index = run

local function new_run(text, old)
    local file = { prints = {}, statements = {}, initial = {}, definitions = {}, getters = {} }
    -- The entities and tasks of each statement that made some, by its key.
    file.made = {}
    return setmetatable({
        text = text,
        old = old,
        file = file,
        -- The rewritten text so far, and where in the original it has got to.
        parts = {},
        position = 1,
        -- The values that are taken over, by key.
        kept = {},
        -- For each name in scope, its key, and whether it is `kept` or `edited`.
        scope = {},
        occurrences = {},
    }, run)
end

-- Replaces the bytes from `first` to `last`, but keeps their line breaks.
function run.splice(self, first, last, replacement)
    local breaks = self.text:sub(first, last):gsub("[^\n]", "")
    self.parts[#self.parts + 1] = self.text:sub(self.position, first - 1) .. replacement .. breaks
    self.position = last + 1
end

function run.insert(self, after, text)
    self:splice(after + 1, after, text)
end

-- Tells apart the things in a file that have one name.
function run.key(self, name)
    self.occurrences[name] = (self.occurrences[name] or 0) + 1
    return name .. " " .. self.occurrences[name]
end

-- `how` is "remade" to count only edited locals whose entities or tasks are being replaced.
function run.uses_edited(self, piece, how)
    for name in engine.raw_next, piece.uses do
        if self.scope[name] and self.scope[name][how or "edited"] then
            return true
        end
    end
    return false
end

-- Whether a local goes on with the value that it has. One that is computed from an edited local
-- follows it, as long as the game has not changed it.
function run.keeps(self, key, piece)
    local old = self.old
    if not old or not old.getters[key] or old.prints[key] ~= self.file.prints[key] then
        return false
    elseif piece and (piece.starts == "function" or self:uses_edited(piece, "remade")) then
        return false
    end
    local value = old.getters[key]()
    return not (piece and self:uses_edited(piece) and is_plain(value) and value == old.initial[key])
end

local function report(key, name, defines)
    local definition = defines and (" _RELOAD.define(%q, %s);"):format(key, name) or ""
    return ("; _RELOAD.declare(%q, function() return %s end);"):format(key, name) .. definition
end

-- A statement that does not run again keeps what it made.
function run.follow(self, statement, key, is_skipped)
    if is_skipped then
        self.file.made[key] = self.old.made[key]
    end
    self:insert(statement.last, ("; _RELOAD.claim(%q);"):format(key))
end

-- The compiler would copy a constant into each function, out of the reach of an edit.
function run.drop_const(self, statement)
    local last = statement.values[1] and statement.values[1].first or statement.last
    local head = self.text:sub(statement.first, last)
    for start, after in head:gmatch("()<%s*const%s*>()") do
        self:splice(statement.first + start - 1, statement.first + after - 2, " ")
    end
end

function run.rewrite_local(self, statement)
    self:drop_const(statement)
    local pieces, reports, declared, taken = statement.values, {}, {}, {}
    for i, name in ipairs(statement.names) do
        -- The last expression also gives the values of any names beyond it.
        local slot = math.min(i, #pieces)
        local key, piece = self:key(name), pieces[slot]
        self.file.prints[key] = piece and piece.print + i - slot or 0
        local is_kept = self:keeps(key, piece)
        local is_function = piece and piece.starts == "function"
        declared[name] = { key = key, kept = is_kept, edited = not is_kept and not is_function }
        if is_kept then
            self.kept[key] = self.old.getters[key]()
            self.file.initial[key] = self.old.initial[key]
            self.file.definitions[key] = self.old.definitions[key]
        end
        taken[slot] = taken[slot] or { any = false }
        table.insert(taken[slot], is_kept and ("_RELOAD.kept[%q]"):format(key) or "nil")
        taken[slot].any = taken[slot].any or is_kept
        local is_literal = i == slot and (is_function or piece.starts == "{")
        reports[i] = report(key, name, is_literal and not is_kept)
    end
    for slot, piece in ipairs(pieces) do
        if taken[slot] and taken[slot].any then
            self:splice(piece.first, piece.last, " " .. table.concat(taken[slot], ", "))
        end
    end
    if taken[0] and taken[0].any then
        self:insert(statement.last, " = " .. table.concat(taken[0], ", "))
    end
    self:insert(statement.last, table.concat(reports))
    local first = declared[statement.names[1]]
    self:follow(statement, first.key, first.kept)
    for name, entry in pairs(declared) do
        entry.remade = entry.edited and self.old and self.old.made[first.key]
        self.scope[name] = entry
    end
end

function run.rewrite_function(self, statement)
    local name = statement.name
    if statement.is_local then
        self.scope[name] = nil
        self:insert(statement.last, report(self:key(name), name, true))
    else
        local key = self:key("function " .. name)
        self:insert(statement.last, ("; _RELOAD.define(%q, %s);"):format(key, name))
    end
end

-- Whether a statement assigns a kept local or uses a kept table, as one that fills it does.
function run.touches_kept(self, piece)
    for name in engine.raw_next, piece.uses do
        local entry = self.scope[name]
        if entry and entry.kept then
            if piece.assigns[name] or type(self.kept[entry.key]) == "table" then
                return true
            end
        end
    end
    return false
end

-- A statement that has made things, or done its work on a kept local, runs again only if edited.
function run.rewrite_other(self, piece)
    local key = self:key(("statement %d"):format(piece.print))
    self.file.statements[key] = true
    if piece.starts == "return" then
        return
    end
    local is_known = self.old and self.old.statements[key]
    local is_done = is_known and (self.old.made[key] or self:touches_kept(piece))
    local is_skipped = is_done and not self:uses_edited(piece)
    if is_skipped then
        self:splice(piece.first, piece.last, ";")
    end
    self:follow(piece, key, is_skipped)
end

-- The rewritten file as a function. One at Lua's limit of locals can only run as it is.
function run.compile(self, path)
    local original = engine.compile(self.text, path)
    for _, statement in ipairs(engine.outline(self.text)) do
        self["rewrite_" .. statement.kind](self, statement)
    end
    local file = self.file
    local hooks = { globals = _G, kept = self.kept }
    function hooks.declare(key, getter)
        file.getters[key] = getter
        local is_new = self.kept[key] == nil and file.initial[key] == nil
        if is_new and is_plain(getter()) then
            file.initial[key] = getter()
        end
    end
    function hooks.define(key, value)
        file.definitions[key] = value
    end
    function hooks.claim(key)
        file.made[key] = made.claim() or file.made[key]
    end
    local source = "local _RELOAD = _ENV; _ENV = _RELOAD.globals; "
        .. table.concat(self.parts)
        .. self.text:sub(self.position)
    local rewritten = load(source, "@" .. path, "t", hooks)
    if not rewritten and self.old then
        error(path .. ": a file with 200 top-level locals cannot be reloaded", 0)
    end
    return rewritten or original
end

local function remember(path, file, name, result)
    file.path, file.name, file.result = path, name, result
    files[path:lower()], getters[path:lower()] = file, file.getters
end

function engine.run_file(path, text, name)
    local first = new_run(text)
    local ok, result = made.watch(first:compile(path), name, path)
    if not ok then
        error(result, 0)
    end
    remember(path, first.file, name, result)
    engine.tune(path, text, first.file.getters, result)
    return result
end

local function is_newer_version(old, new)
    if type(old) ~= "function" or type(new) ~= "function" or old == new then
        return false
    end
    local source = debug.getinfo(old, "S").source
    return source:sub(1, 1) == "@" and source == debug.getinfo(new, "S").source
end

-- Notes that `new` takes the place of `old`, and its functions the place of theirs.
local function pair_up(values, old, new)
    local is_object = type(old) == "table" or type(old) == "function"
    if not is_object or old == new or type(old) ~= type(new) or values[old] then
        return
    end
    values[old] = new
    if type(old) == "table" then
        for key, value in next, old do
            local successor = rawget(new, key)
            if is_newer_version(value, successor) and not values[value] then
                values[value] = successor
            end
        end
    end
end

-- Points all that the game holds at the new functions, tables and variables.
local function hand_over(old, new, result)
    local values, variables = {}, {}
    for _, kind in ipairs { "function", "table" } do
        for key, value in pairs(old.definitions) do
            if type(value) == kind then
                pair_up(values, value, new.definitions[key])
            end
            local callback = key:match("^function reel%.([%w_]+) ")
            if callback and not new.definitions[key] and rawget(reel, callback) == value then
                reel[callback] = nil
            end
        end
    end
    pair_up(values, old.result, result)
    for key, getter in pairs(old.getters) do
        variables[debug.upvalueid(getter, 1)] = new.getters[key]
    end
    return values, variables
end

-- Undoes what one version of a file made and the other has not taken over.
local function undo_made(file, other)
    for key, things in pairs(file.made) do
        if other.made[key] ~= things then
            made.undo(things)
        end
    end
end

local function run_again(old, path)
    old.broken_path = path
    local text, problem = engine.read(path)
    local again = new_run(text or error(problem, 0), old)
    local chunk = again:compile(old.path)
    local roots = { _G, engine.state, old.result }
    for _, getter in pairs(old.getters) do
        roots[#roots + 1] = getter()
    end
    local copies = patch.save(roots, 2)
    local ok, result, unclaimed = made.watch(chunk, old.name, old.path)
    if not ok then
        made.undo(unclaimed)
        undo_made(again.file, old)
        patch.restore(copies)
        error(result, 0)
    end
    undo_made(old, again.file)
    remember(old.path, again.file, old.name, result)
    if result ~= nil then
        engine.state.loaded[old.name] = result
    end
    patch.replace(hand_over(old, again.file, result))
    engine.tune(old.path, text, again.file.getters, result)
end

function engine.reload(path)
    if files[path:lower()] then
        run_again(files[path:lower()], path)
    elseif path:lower():find("%.lua$") then
        -- It may be the new module that made an edit fail.
        for _, file in pairs(files) do
            if file.broken_path then
                run_again(file, file.broken_path)
            end
        end
    end
end
