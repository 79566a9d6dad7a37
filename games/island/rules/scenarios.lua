-- The sandbox's settings, and scenarios: the game's own, and those in the player's save folder.

local census = require("rules.census")
local fate = require("rules.fate")
local schema = require("rules.schema")
local tables = require("rules.tables")

local number, whole, choice, rows = schema.number, schema.whole, schema.choice, schema.rows

local LIST, PLAYERS_FILE = "scenarios/list.data", "scenarios.data"

local function setting(name, label, low, high, step, default)
    return { name = name, label = label, low = low, high = high, step = step, default = default }
end

local scenarios = {}

scenarios.SETTINGS = {
    setting("seed", reel.tr("Island number"), 1, 9999, 1, 7),
    setting("land", reel.tr("Land"), 0.25, 0.55, 0.01, 0.42),
    setting("mountains", reel.tr("Mountain height"), 20, 110, 5, 60),
    setting("ranges", reel.tr("Mountain ranges"), 0, 4, 1, 2),
    setting("rain", reel.tr("Rain"), 0.2, 1, 0.05, 0.5),
    setting("rivers", reel.tr("Rivers"), 0, 3, 0.25, 1),
    setting("storms", reel.tr("Hurricanes a year"), 0, 0.5, 0.05, 0),
    setting("people", reel.tr("People"), 200, 1500, 20, 520),
    setting("treasury", reel.tr("Treasury"), -5000, 200000, 500, 10000),
    setting("years", reel.tr("Years to rule (0: no end)"), 0, 100, 5, 0),
    setting("elections", reel.tr("Years between elections (0: none)"), 0, 10, 1, 5),
}

local function field_of(knob)
    return number(knob.low, knob.high, knob.default, math.type(knob.step) == "integer")
end

local function scenario_fields()
    local measures = { "years" }
    for _, series in ipairs(census.series()) do
        measures[#measures + 1] = series.name
    end
    local fields = {
        title = schema.required(schema.text()),
        description = schema.text(""),
        building = rows("sugar_plantation 2", choice(tables.buildings), whole(0, 100)),
        wage = rows("farmer 8", choice(tables.units), whole(1, tables.MOST_WAGE)),
        policy = rows("hours 40", choice(tables.policies), schema.level(1000)),
        goal = rows(
            "happiness at_least 0.6",
            choice(measures),
            choice { "at_least", "at_most" },
            number(-1e9, 1e9)
        ),
        event = schema.blocks({
            year = schema.required(whole(0, 100)),
            text = schema.required(schema.text()),
            treasury = number(-1e7, 1e7, 0),
            harvest = number(0, 3),
            price = rows("rum 0.6", choice(tables.goods), number(0, 10)),
            arrivals = whole(0, 500, 0),
            wreck = whole(0, 100, 0),
            jail = whole(0, 500, 0),
        }, false),
    }
    for _, knob in ipairs(scenarios.SETTINGS) do
        fields[knob.name] = field_of(knob)
    end
    return fields
end

local function check_goal(goal, years)
    if goal[1] == "years" and goal[2] == "at_least" and years > 0 and goal[3] > years then
        schema.fail(goal.place, ("time is up after %d years, before this goal"):format(years))
    end
    for _, series in ipairs(census.series()) do
        if series.name == goal[1] and series.format == "share" and (goal[3] < 0 or goal[3] > 1) then
            schema.fail(goal.place, ("%s is a share from 0 to 1, not %s"):format(goal[1], goal[3]))
        end
    end
end

local function check(scenario)
    for _, goal in ipairs(scenario.goal) do
        check_goal(goal, scenario.years)
    end
    for _, row in ipairs(scenario.policy) do
        local policy = tables.policies[row[1]]
        if row[2] < policy.low or row[2] > policy.high then
            local cause = "%s must be from %d to %d, not %d"
            schema.fail(row.place, cause:format(row[1], policy.low, policy.high, row[2]))
        end
    end
    for _, row in ipairs(scenario.wage) do
        if not tables.units[row[1]].wage then
            schema.fail(row.place, row[1] .. " is not a job, and has no wage")
        end
    end
    for _, event in ipairs(scenario.event) do
        if scenario.years > 0 and event.year >= scenario.years then
            local cause = "year %d never comes: years count from 0, and there are %d"
            schema.fail(event.place, cause:format(event.year, scenario.years))
        end
    end
end

local function read_file(path, text, list)
    local fields = { scenario = schema.blocks(scenario_fields(), true) }
    local found = schema.read(path, text or reel.read_text(path), fields).scenario
    if not found[1] then
        error(path .. ": it has no scenario block", 0)
    end
    for _, scenario in ipairs(found) do
        check(scenario)
        if list[scenario.name] then
            schema.fail(scenario.place, ("there is a scenario %s already"):format(scenario.name))
        end
    end
    for _, scenario in ipairs(found) do
        scenario.title = reel.tr(scenario.title)
        scenario.description = scenario.description ~= "" and reel.tr(scenario.description) or ""
        scenario.goals = {}
        for index, goal in ipairs(scenario.goal) do
            scenario.goals[index] = { text = fate.describe_goal(goal) }
        end
        list[#list + 1], list[scenario.name] = scenario, scenario
    end
end

-- A broken file takes a place in the list, to show its problem.
local function add_file(path, text, list)
    local is_read, problem = pcall(read_file, path, text, list)
    if not is_read then
        local broken = { name = path, title = path, description = "", years = 0, goals = {} }
        broken.problem = problem
        list[#list + 1], list[path] = broken, broken
    end
end

---Reads them anew.
---@return table scenarios A list, in which they are also found by name.
function scenarios.read()
    local list = {}
    local fields = { file = rows('"scenarios/mine.data"', schema.text()) }
    local files = schema.read(LIST, reel.read_text(LIST), fields).file
    for _, row in ipairs(files) do
        add_file(row[1], nil, list)
    end
    local own = reel.save.read_text(PLAYERS_FILE)
    if own then
        add_file(PLAYERS_FILE, own, list)
    end
    return list
end

---A scenario with no goals and no events. Settings are brought within their limits.
---@param settings table<string, number>
---@return table scenario
function scenarios.sandbox(settings)
    ---@type table<string, any>
    local scenario = { building = {}, wage = {}, policy = {}, goal = {}, event = {} }
    for _, knob in ipairs(scenarios.SETTINGS) do
        local value = reel.clamp(settings[knob.name] or knob.default, knob.low, knob.high)
        scenario[knob.name] = math.type(knob.step) == "integer" and math.floor(value + 0.5) or value
    end
    return scenario
end

return scenarios
