-- Power-ups: the gems that give them, and boosts, mines and rockets.

local props = require("props")

local vec3 = reel.vec3

local GEM_REACH, GEM_REST = 2.3, 2.5
local BOOST_TIME, BOOST_PUSH, BOOST_TOP = 1.6, 13, 1.25
local MINE_REACH, MINE_LIMIT = 1.9, 10
local ROCKET_SPEED, ROCKET_SWERVE, ROCKET_LIFE, ROCKET_REACH = 85, 9, 3, 2.6
-- A car that has been hit is safe for this long.
local GRACE = 4

---@alias Item "boost"|"mine"|"rocket"

---@class Rocket
---@field entity reel.entity
---@field owner Racer
---@field distance number
---@field offset number
---@field route integer
---@field left number Seconds of flight.

---@class Items
---@field gems reel.entity[]
---@field returns table<reel.entity, number> When a gem that was taken is back.
---@field mines reel.entity[]
---@field rockets Rocket[]
---@field on_blast fun(position: reel.vec3)
local Items = {}
Items.__index = Items

---@param venue Venue
function Items.new(venue, on_blast)
    local self = setmetatable(
        { gems = {}, returns = {}, mines = {}, rockets = {}, on_blast = on_blast },
        Items
    )
    for _, share in ipairs(venue.pickups) do
        local distance = share * reel.track.length()
        for lane = -1.5, 1.5 do
            local gem = reel.spawn { model = "models/pickup.glb", tags = "gem" }
            gem:put_on_track(distance, lane * reel.track.at(distance).width / 4.4)
            gem:move { 0, 0.3, 0 }
            gem:join_track("pickup")
            table.insert(self.gems, gem)
        end
    end
    return self
end

function Items.show_blast(position)
    reel.effect.play("builtin:explosion", position, { scale = 1.3 })
    reel.physics.explode { position = position, radius = 7, max_speed = 16, mask = props.LAYER }
end

---@param racer Racer
function Items:blow_up(racer, position)
    local car = racer.car
    Items.show_blast(position)
    self.on_blast(position)
    racer.safe_until, racer.boost_left = reel.time() + GRACE, 0
    car:toss()
    car.velocity = car.velocity * 0.5 + { 0, 9, 0 }
    local roll = reel.random(4, 7) * (reel.random() < 0.5 and -1 or 1)
    car.spin = car:forward() * roll + vec3(0, reel.random(-0.5, 0.5), 0)
    if racer.player then
        reel.input.rumble { seconds = 0.5, player = racer.player }
    end
end

---Those behind get what helps them to catch up, and those ahead what holds them there.
---@return Item
local function deal(place, field)
    local luck = reel.random() + 0.6 * (place - 1) / (field - 1)
    return luck < 0.5 and "mine" or luck < 0.85 and place > 1 and "rocket" or "boost"
end

---@param racer Racer
function Items:collect(racer, gem, field)
    gem.visible = false
    gem:leave_track()
    self.returns[gem] = reel.time() + GEM_REST
    reel.effect.play("gem", gem.position)
    if not racer.item then
        racer.item, racer.item_since = deal(racer.standing.place, field), reel.time()
        if racer.player then
            reel.sound.play("synth:coin", { bus = "interface" })
        end
    end
end

function Items:lay_mine(car)
    local place = car:track_place()
    local mine = reel.spawn { model = "models/mine.glb", tags = "mine" }
    mine:put_on_track(place.distance - 5 * place.stretch, place.offset, place.route)
    mine:join_track("obstacle")
    mine:play_sound("clang", { pitch = 0.7 })
    table.insert(self.mines, mine)
    local oldest = #self.mines > MINE_LIMIT and table.remove(self.mines, 1)
    if oldest and oldest:exists() then
        oldest:remove()
    end
end

---@param racer Racer
function Items:fire_rocket(racer)
    local place = racer.car:track_place()
    local entity =
        reel.spawn { model = "models/rocket.glb", position = racer.car.position + { 0, 1, 0 } }
    entity:play_effect("flame", { direction = { 0, 0, -1 }, offset = { 0, 0, -0.5 } })
    entity:play_sound("whoosh", { radius = 12 })
    table.insert(self.rockets, {
        entity = entity,
        owner = racer,
        distance = place.distance,
        offset = place.offset,
        route = place.route,
        left = ROCKET_LIFE,
    })
end

function Items.show_boost(car)
    car:play_sound("whoosh", { pitch = 0.7, radius = 10 })
    local tail = -car:vehicle().wheelbase * 0.85
    for side = -1, 1, 2 do
        car:play_effect(
            "flame",
            { direction = { 0, 0, -1 }, offset = { side * 0.45, 0.4, tail }, duration = BOOST_TIME }
        )
    end
end

---@param racer Racer
function Items:use(racer)
    if racer.item == "boost" then
        racer.boost_left = BOOST_TIME
        Items.show_boost(racer.car)
    elseif racer.item == "mine" then
        self:lay_mine(racer.car)
    elseif racer.item == "rocket" then
        self:fire_rocket(racer)
    end
    racer.item = nil
end

---A rocket follows the road, and edges towards the first car that it would reach.
---@param racers table<reel.entity, Racer>
function Items:fly(rocket, racers, dt)
    local road = reel.track.at(rocket.distance, rocket.route)
    rocket.distance, rocket.left =
        rocket.distance + ROCKET_SPEED * road.stretch * dt, rocket.left - dt
    local position = road.center + road.right * rocket.offset + { 0, 0.9, 0 }
    rocket.entity.position, rocket.entity.rotation = position, reel.quat_facing(road.forward)
    for _, entity in ipairs(reel.track.near(rocket.distance, 3, 45)) do
        local racer = racers[entity]
        if racer and racer ~= rocket.owner and reel.time() > racer.safe_until then
            rocket.offset =
                reel.approach(rocket.offset, entity:track_place().offset, ROCKET_SWERVE * dt)
            if position:distance(entity.position) < ROCKET_REACH then
                self:blow_up(racer, position)
                rocket.left = 0
            end
            return
        end
    end
end

---@param racer Racer
function Items:meet(racer, field, dt)
    local car = racer.car
    for _, entity in ipairs(reel.track.near(racer.standing.progress, 4, 4)) do
        if entity:has_tag("gem") and entity.position:distance(car.position) < GEM_REACH then
            self:collect(racer, entity, field)
        elseif
            entity:has_tag("mine")
            and entity.position:distance(car.position) < MINE_REACH
            and reel.time() > racer.safe_until
        then
            self:blow_up(racer, entity.position)
            entity:remove()
        end
    end
    racer.boost_left = math.max(racer.boost_left - dt, 0)
    if
        racer.boost_left > 0
        and car:vehicle().grounded > 0
        and car:vehicle().speed < BOOST_TOP * racer.top_speed
    then
        car:add_force(car:forward() * BOOST_PUSH * car.mass)
    end
end

---@param race Race
function Items:tick(race, dt)
    for _, gem in ipairs(self.gems) do
        gem:turn(2.5 * dt)
        if not gem.visible and reel.time() > self.returns[gem] then
            gem.visible = true
            gem:join_track("pickup")
        end
    end
    for _, racer in ipairs(race.racers) do
        self:meet(racer, #race.racers, dt)
    end
    for index = #self.rockets, 1, -1 do
        self:fly(self.rockets[index], race.racer_of, dt)
        if self.rockets[index].left <= 0 then
            table.remove(self.rockets, index).entity:remove()
        end
    end
end

---Whether a driver would use what it holds now.
---@param racer Racer
function Items.is_worth_using(racer)
    local held = racer.item and reel.time() - racer.item_since or 0
    if held < 2.5 then
        return false
    end
    local place = racer.car:track_place()
    if racer.item == "boost" then
        return math.abs(place.curvature) + math.abs(reel.track.at(place.distance + 60).curvature)
            < 1 / 130
    end
    local from = racer.item == "rocket" and place.distance + 10 or place.distance - 40
    for _, entity in ipairs(reel.track.near(from, 0, racer.item == "rocket" and 70 or 32)) do
        if entity:has_tag("car") then
            return true
        end
    end
    return held > 9
end

return Items
