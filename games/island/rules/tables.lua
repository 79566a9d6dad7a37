-- The tables in tables/*.data. An edit takes effect whole, or not at all.

-- It is made first, so that it does not undo the def that it gets here.
require("rules.folk")
local schema = require("rules.schema")
local state = require("rules.state")

local number, whole, text, choice = schema.number, schema.whole, schema.text, schema.choice
local required, blocks = schema.required, schema.blocks

local FILES = { "people", "trade", "units", "buildings" }
local GROUPS = { "homes", "food", "industry", "services", "state" }
local SERVICES =
    { "health", "faith", "fun", "school", "college", "cargo", "safety", "news", "state" }
local SITES = { "fields", "wet", "dry", "high", "forest", "ore", "beach" }
local JOBLESS = { "infant", "pupil", "student", "idler", "retiree", "prisoner" }
-- The rules set these each month, to scale the population's own chances.
local RATES = { "death_risk", "birth_chance", "marriage_chance" }

---Each is a list, in which the rows are also found by name.
---@class Tables
---@field traits table
---@field needs table
---@field opinions table
---@field goods table
---@field policies table
---@field units table
---@field buildings table
local tables = { MOST_WAGE = 40 }

local texts = {}

local function path_of(name)
    return "tables/" .. name .. ".data"
end

local function read(name, fields)
    return schema.read(path_of(name), texts[name], fields)
end

local function translate(rows)
    for _, row in ipairs(rows) do
        row.label = reel.tr(row.label)
        row.description = row.description and reel.tr(row.description) or ""
    end
    return rows
end

local function require_rows(file, what, rows, names)
    for _, name in ipairs(names) do
        if not rows[name] then
            error(("%s: the game needs the %s '%s'"):format(path_of(file), what, name), 0)
        end
    end
end

local function names_of(rows, field)
    local names = {}
    for index, row in ipairs(rows or {}) do
        names[index] = row[field or "name"]
    end
    return names
end

local function gather_traits(groups)
    local traits = {}
    for _, group in ipairs(translate(groups)) do
        for _, trait in ipairs(translate(group.trait)) do
            if traits[trait.name] then
                schema.fail(trait.place, ("trait %s is in two groups"):format(trait.name))
            end
            trait.group = group.label
            for _, field in ipairs { "mean", "spread", "heredity" } do
                trait[field] = trait[field] or group[field]
            end
            traits[#traits + 1], traits[trait.name] = trait, trait
        end
    end
    return traits
end

local function read_people(new)
    local share = number(0, 1)
    local trait = { label = required(text()), mean = share, spread = share, heredity = share }
    local file = read("people", {
        group = blocks({
            label = required(text()),
            mean = number(0, 1, 0.5),
            spread = number(0, 1, 0.15),
            heredity = number(0, 1, 0.5),
            trait = blocks(trait, true),
        }, true),
        need = blocks({
            label = required(text()),
            weight = number(0, 100, 1),
            decay = number(0, 12, 0),
            trait = required(text()),
        }, true),
        opinion = blocks({ half_life = number(0, 100, 2), reach = number(0, 10, 2) }, true),
        lifespan = number(30, 150, 76),
        marriage_rate = number(0, 2, 0.2),
        birth_rate = number(0, 1, 0.2),
    })
    new.traits, new.needs = gather_traits(file.group), translate(file.need)
    new.opinions, new.life = file.opinion, file
    require_rows("people", "trait", new.traits, names_of(tables.traits))
    require_rows("people", "need", new.needs, names_of(tables.needs))
    require_rows("people", "opinion", new.opinions, names_of(tables.opinions))
end

local function read_trade(new)
    local file = read("trade", {
        good = blocks({
            label = required(text()),
            price = required(number(0, 10000)),
            market = number(1, 1000000, 200),
            swing = number(0, 1, 0.1),
            shipped = schema.flag(true),
        }, true),
        policy = blocks({
            label = required(text()),
            description = text(),
            low = whole(0, 1000, 0),
            high = whole(0, 1000, 1),
            step = whole(1, 1000, 1),
            default = whole(0, 1000, 0),
        }, true),
    })
    new.goods, new.policies = translate(file.good), translate(file.policy)
    for _, policy in ipairs(new.policies) do
        if policy.default < policy.low or policy.default > policy.high then
            schema.fail(policy.place, "default must be from low to high")
        end
    end
    require_rows("trade", "good", new.goods, { "food" })
    require_rows("trade", "policy", new.policies, names_of(tables.policies))
end

local function read_units(new)
    local unit = {
        label = required(text()),
        color = schema.color(),
        wage = whole(1, tables.MOST_WAGE),
        talent = choice(new.traits, "diligence"),
        aptitude = choice(new.traits, "strength"),
        schooling = whole(0, 2, 0),
        toil = number(0, 1, 0.5),
        prestige = number(0, 1, 0.3),
        outdoors = schema.flag(false),
    }
    new.units = translate(read("units", { unit = blocks(unit, true) }).unit)
    require_rows("units", "unit", new.units, JOBLESS)
end

local function check_building(new, kind)
    if kind.name == "shack" and kind.beds == 0 then
        schema.fail(kind.place, "a shack needs beds")
    elseif kind.jobs > 0 and not (kind.unit and new.units[kind.unit].wage) then
        schema.fail(kind.place, kind.name .. " has jobs, so it needs a unit that has a wage")
    elseif kind.unit and kind.jobs == 0 and not kind.makes and not kind.serves then
        schema.fail(kind.place, kind.name .. " has a unit, so it needs jobs")
    elseif (kind.makes or kind.serves) and kind.jobs == 0 then
        schema.fail(kind.place, kind.name .. " makes or serves something, so it needs jobs")
    end
end

local function read_buildings(new)
    local building = {
        label = required(text()),
        description = text(),
        group = required(choice(GROUPS)),
        model = text(),
        color = schema.color(),
        size = required(whole(1, 6)),
        cost = number(0, 10000000, 0),
        upkeep = number(0, 100000, 0),
        start = whole(0, 50, 0),
        buildable = schema.flag(true),
        shore = schema.flag(false),
        pollution = number(-1, 1, 0),
        beds = whole(0, 1000, 0),
        comfort = number(0, 1, 0.5),
        rent = number(0, 100, 0),
        unit = choice(new.units),
        jobs = whole(0, 1000, 0),
        rate = number(0, 10000, 1),
        makes = choice(new.goods),
        uses = schema.rows("sugar 2", choice(new.goods), number(0.01, 1000)),
        serves = choice(SERVICES),
        site = choice(SITES),
        fee = number(0, 100, 0),
        cells = whole(0, 1000, 0),
    }
    new.buildings = translate(read("buildings", { building = blocks(building, true) }).building)
    for _, kind in ipairs(new.buildings) do
        check_building(new, kind)
    end
    require_rows("buildings", "building", new.buildings, { "shack", "palace" })
    require_rows("buildings", "building", new.buildings, names_of(state.buildings, "kind"))
end

local function copy_rows(rows, fields, fixed)
    local copies = {}
    for index, row in ipairs(rows) do
        copies[index] = {}
        for _, field in ipairs(fields) do
            copies[index][field] = row[field] or fixed[field]
        end
    end
    return copies
end

local function define_population(new)
    local def = {
        traits = copy_rows(new.traits, { "name", "mean", "spread", "heredity" }),
        needs = copy_rows(new.needs, { "name", "weight", "decay", "trait", "start" }, {
            start = 0.7,
        }),
        opinions = copy_rows(new.opinions, { "name", "half_life", "reach", "trait" }, {
            trait = "family_feeling",
        }),
        life = {
            lifespan = new.life.lifespan,
            marriage_rate = new.life.marriage_rate,
            birth_rate = new.life.birth_rate,
            death_trait = "death_risk",
            birth_trait = "birth_chance",
            marriage_trait = "marriage_chance",
        },
    }
    for _, name in ipairs(RATES) do
        table.insert(def.traits, { name = name, mean = 1, spread = 0, heredity = 0, high = 100 })
    end
    local is_defined, problem = pcall(reel.population, "islanders", def)
    if not is_defined then
        error(path_of("people") .. ": " .. tostring(problem):gsub("^.*reel%.population: ", ""), 0)
    end
end

local function read_all()
    local new = {}
    read_people(new)
    read_trade(new)
    read_units(new)
    read_buildings(new)
    define_population(new)
    new.life = nil
    for name, rows in pairs(new) do
        tables[name] = rows
    end
end

---Reads the tables if their files have changed.
---@return boolean has_changed
---@return string? problem Why the old tables stay.
function tables.refresh()
    local has_changed = false
    for _, name in ipairs(FILES) do
        -- While an editor replaces a file, it may be missing for a moment.
        local is_read, content = pcall(reel.read_text, path_of(name))
        if not is_read and not texts[name] then
            return false, content
        elseif is_read and content ~= texts[name] then
            texts[name], has_changed = content, true
        end
    end
    if not has_changed then
        return false
    end
    local is_good, problem = pcall(read_all)
    return is_good, problem
end

return tables
