-- The panel about whoever or whatever the player has clicked.

local appearance = require("scene.appearance")
local camera = require("scene.camera")
local crowd = require("scene.crowd")
local draw_portrait = require("screens.portrait")
local game = require("rules.game")
local hands = require("screens.hands")
local kit = require("screens.kit")
local news = require("screens.news")
local session = require("session")
local style = require("screens.style")
local town = require("scene.town")

local LEFT, TOP, WIDTH, HEIGHT = 912, 76, 356, 566
local X, INNER = LEFT + 16, WIDTH - 32
local LIST = { X, TOP + 222, INNER, 288 }
local TABS = { reel.tr("Thoughts"), reel.tr("Family"), reel.tr("Needs"), reel.tr("Traits") }
local REFRESH_TICKS = 10

local inspector = {}

local tab = 1
local known, known_on = {}, 0

---`game.describe`, remembered for a moment.
local function describe(id)
    known[id] = known[id] or game.describe(id)
    return known[id]
end

local function order(is_done, reason)
    known = {}
    news.answer(is_done, reason)
end

---@param id integer
function inspector.visit(id)
    session.select(id)
    session.is_following = true
    kit.rewind_list("about")
end

local function smile_of(person)
    return person.alive and reel.clamp((person.happiness - 0.5) * 4, -1, 1) or 0
end

local function age_of(person)
    return reel.trn("{n} year old", "{n} years old", math.floor(person.age))
end

---A row with a face and a name, which leads to that person.
---@param id integer
---@param note? string shown in place of their job
---@return boolean is_clicked
function inspector.person_row(id, note, x, y, width)
    local person = describe(id)
    local is_clicked, is_hovered = kit.area("person " .. id, x, y, width, 46)
    if is_hovered then
        kit.rect(x, y, width, 46, style.CARD)
    end
    reel.draw_push { opacity = person.alive and 1 or 0.5, clip = { x, y, width, 46 } }
    draw_portrait(appearance(id), x + 3, y + 3, 40, smile_of(person))
    kit.text(person.name, x + 52, y + 14, 14, { font = "bold", verbatim = true })
    local state = note and (person.jailed or not person.alive) and person.unit or age_of(person)
    kit.text((note or person.unit) .. " · " .. state, x + 52, y + 33, 12, { color = style.FADED })
    reel.draw_pop()
    if is_clicked then
        inspector.visit(id)
    end
    return is_clicked
end

local function thought_row(thought, x, y, width)
    local color = thought.mood < -0.1 and style.BAD
        or thought.mood > 0.1 and style.GOOD
        or style.FAIR
    kit.rect(x, y, width, 43, style.CARD)
    reel.draw_circle({ x + 14, y + 21 }, 3.5 + 3.5 * math.abs(thought.mood), { color = color })
    kit.text(thought.text, x + 28, y + 21, 13, { wrap = width - 34, line_height = 1.05 })
end

local function relative_row(relative, x, y, width)
    inspector.person_row(relative.id, relative.relation, x, y, width)
    kit.meter(relative.closeness, x + width - 44, y + 33, 38, "#d8608c")
end

local function need_row(need, x, y, width)
    kit.text(need.label, x, y + 14, 14)
    kit.meter(need.value, x + width - 170, y + 14, 170)
end

local function trait_row(trait, x, y, width)
    if not trait.value then
        return kit.bold(trait.group, x, y + 12, 13, style.TEAL)
    end
    kit.text(trait.label, x + 8, y + 12, 13)
    kit.meter(trait.value, x + width - 110, y + 12, 110, style.TEAL)
end

local function with_headings(traits)
    local rows, group = {}, nil
    for _, trait in ipairs(traits) do
        if trait.group ~= group then
            group = trait.group
            rows[#rows + 1] = { group = group }
        end
        rows[#rows + 1] = trait
    end
    return rows
end

local function building_link(name, label, id, x)
    local building = id and game.building(id)
    local def = { is_off = not building, color = style.CARD, size = 12 }
    if kit.button(name, label, x, TOP + 150, 104, 24, def) and building then
        session.select(nil, id)
        camera.look_at(building.position)
    end
end

local function draw_orders(id, person)
    local y, half = TOP + HEIGHT - 48, INNER / 2 - 4
    if person.jailed then
        if kit.button("pardon", reel.tr("Pardon"), X, y, half, 34) then
            order(game.pardon(id))
        end
    elseif kit.button("jail", reel.trc("order", "Jail"), X, y, half, 34, { color = style.BAD }) then
        order(game.jail(id))
    end
    if
        kit.button(
            "bribe",
            reel.tr("Bribe: {money}", { money = style.money(game.BRIBE) }),
            X + half + 8,
            y,
            half,
            34
        )
    then
        order(game.bribe(id))
    end
end

local function draw_person(id)
    local person = describe(id)
    draw_portrait(appearance(id), X, TOP + 16, 92, smile_of(person))
    local x = X + 104
    kit.text(person.name, x, TOP + 33, 15, { font = "bold", verbatim = true, wrap = 186 })
    kit.text(person.unit .. " · " .. age_of(person), x, TOP + 62, 13)
    local standing = person.is_child and person.schooling or person.faction
    kit.text(standing, x, TOP + 81, 13, { color = style.TEAL })
    kit.text(person.doing, x, TOP + 100, 13, { color = style.FADED })
    if person.alive then
        kit.text(reel.tr("Happiness"), X, TOP + 122, 12, { color = style.FADED })
        kit.meter(person.happiness, X, TOP + 137, 154)
        if not person.is_child then
            kit.text(reel.tr("Support"), X + 170, TOP + 122, 12, { color = style.FADED })
            kit.meter(person.support, X + 170, TOP + 137, 154)
            draw_orders(id, person)
        end
        building_link("home", reel.tr("Home"), person.home, X)
        building_link("work", reel.trc("place", "Work"), person.work, X + 110)
        local def = { color = style.CARD, size = 12, is_on = session.is_following }
        if kit.button("follow", reel.tr("Follow"), X + 220, TOP + 150, 104, 24, def) then
            session.is_following = not session.is_following
        end
    end
    local chosen = kit.tabs("about", tab, TABS, X, TOP + 183, INNER)
    if chosen ~= tab then
        tab = chosen
        kit.rewind_list("about")
    end
    if tab == 1 then
        kit.list("about", person.thoughts, LIST, 48, thought_row)
    elseif tab == 2 then
        kit.list("about", person.family, LIST, 48, relative_row)
    elseif tab == 3 then
        kit.list("about", person.needs, LIST, 28, need_row)
    else
        kit.list("about", with_headings(person.traits), LIST, 24, trait_row)
    end
end

---Draws the picture of a kind of building into a square.
---@param kind string
function inspector.draw_icon(kind, x, y, size)
    local image = "icons/" .. town.model_of(kind) .. ".png"
    local pixels = reel.draw_image_size(image)
    local def = { origin = { 0.5, 0.5 }, scale = size / math.max(pixels.x, pixels.y) }
    reel.draw_sprite(image, { x + size / 2, y + size / 2 }, def)
end

local function draw_building(building)
    local about = assert(game.describe_building(building.id))
    inspector.draw_icon(building.kind, X, TOP + 16, 92)
    kit.bold(about.title, X + 104, TOP + 30, 15)
    kit.paragraph(about.description, X + 104, TOP + 52, INNER - 104, 12, style.FADED)
    kit.paragraph(table.concat(about.lines, "\n"), X, TOP + 124, INNER, 13)
    local has_residents = #about.residents > 0
    local people = has_residents and about.residents or about.workers
    local heading = has_residents and reel.trn("{n} resident", "{n} residents", #people)
        or reel.trn("{n} worker", "{n} workers", #people)
    kit.bold(heading, X, TOP + 252, 14, style.TEAL)
    kit.list("inside", people, { X, TOP + 270, INNER, 240 }, 48, function(id, x, y, width)
        inspector.person_row(id, nil, x, y, width)
    end)
    local def = { color = style.BAD, is_off = building.kind == "palace" }
    if kit.button("pull down", reel.tr("Demolish"), X, TOP + HEIGHT - 48, INNER, 34, def) then
        hands.demolish(building.id)
    end
end

local function mark(id, size, color)
    local place, is_outside = crowd.place_of(id)
    local tip = place and reel.camera.project(place + { 0, is_outside and 3.2 or 6, 0 })
    if tip then
        reel.draw_push { position = tip, key = id }
        local corners = { { 0, 0 }, { -size, -1.6 * size }, { size, -1.6 * size } }
        reel.draw_polygon(corners, { color = color })
        reel.draw_polygon(corners, { color = style.INK, thickness = 1.2 })
        reel.draw_pop()
    end
end

---Points out the selected person on the island, and on the tab Family their kin.
function inspector.draw_marks()
    if reel.ticks() - known_on >= REFRESH_TICKS then
        known, known_on = {}, reel.ticks()
    end
    if not session.person then
        return
    end
    for _, relative in ipairs(tab == 2 and describe(session.person).family or {}) do
        mark(relative.id, 4 + 4 * relative.closeness, "#ff8cb4")
    end
    mark(session.person, 10, style.GOLD)
end

function inspector.forget()
    known = {}
end

function inspector.draw()
    local building = session.building and game.building(session.building)
    if not session.person and not building then
        return
    end
    kit.panel(LEFT, TOP, WIDTH, HEIGHT)
    if building then
        draw_building(building)
    else
        draw_person(session.person)
    end
    if
        kit.button("deselect", "×", LEFT + WIDTH - 38, TOP + 10, 28, 28, { color = style.CARD })
    then
        session.select()
    end
end

return inspector
