-- Where people are. A trip is a start, a goal and two days; the way between is found only when
-- somebody looks, and nothing in the rules depends on it.

local dice = require("rules.dice")
local folk = require("rules.folk")
local land = require("rules.land")
local state = require("rules.state")
local tables = require("rules.tables")
local town = require("rules.town")

---@class Trip
---@field from reel.vec3
---@field to reel.vec3
---@field sets_out integer
---@field arrives integer
---@field purpose string
---@field place integer
---@field pose string On arrival.

local METRES_A_DAY, DETOUR, STAY_DAYS = 0.55, 1.2, 25
local POSES = { protest = "protest", stroll = "stand" }

local trips = {}

-- By person: the corners of the present trip, and how far along them the walker was last seen.
local walks = {}

-- From 0 to 1, and always the same for one person and day.
local function scatter(id, salt)
    return dice.mix(5 * id + salt, state.day)
end

local function spot_at(id, building, pose)
    local half = building.size * land.CELL / 2
    local across, along = 2 * scatter(id, 1) - 1, 2 * scatter(id, 2) - 1
    if pose == "inside" then
        return reel.vec3(building.x - half, 0, building.z)
    elseif pose == "work" and building.size >= 4 then
        return reel.vec3(building.x + (half - 1) * across, 0, building.z + (half - 1) * along)
    end
    -- In the lane before the door, or else beside the building.
    local lane = half + land.CELL * (0.5 + 0.35 * across)
    if land.is_walkable(building.x - lane, building.z + half * along) then
        return reel.vec3(building.x - lane, 0, building.z + half * along)
    end
    return reel.vec3(building.x + half * along, 0, building.z + half)
end

---A trip that is over, for somebody who is to be somewhere at once.
---@param id integer
---@param building Building
---@param purpose string
---@param pose? string
---@return Trip
function trips.stay(id, building, purpose, pose)
    pose, walks[id] = pose or "inside", nil
    local spot = spot_at(id, building, pose)
    return {
        from = spot,
        to = spot,
        sets_out = state.day,
        arrives = state.day,
        purpose = purpose,
        place = building.id,
        pose = pose,
    }
end

local function set_out(citizen, building, purpose)
    local works_outdoors = purpose == "work" and tables.units[citizen.unit].outdoors
    local trip =
        trips.stay(citizen.id, building, purpose, works_outdoors and "work" or POSES[purpose])
    local speed = METRES_A_DAY * (0.7 + 0.6 * folk:get(citizen.id, "pace"))
    trip.from = citizen.trip.to
    trip.arrives = state.day + math.ceil(trip.from:distance(trip.to) * DETOUR / speed)
    citizen.trip = trip
end

local function next_goal(citizen, home, workplace)
    local last, school = citizen.trip.purpose, town.find(citizen.school)
    local errand_place, whim = town.find(citizen.errand_place), scatter(citizen.id, 3)
    if citizen.protesting then
        return town.all("state")[1], "protest"
    elseif errand_place and whim < 0.35 then
        return errand_place, citizen.errand
    elseif workplace and (last ~= "work" or whim > 0.65) then
        return workplace, "work"
    elseif school and last ~= "study" then
        return school, "study"
    elseif last == "home" and not workplace then
        local pick = math.floor(scatter(citizen.id, 4) * #state.buildings) + 1
        return citizen.unit == "infant" and home or state.buildings[pick], "stroll"
    end
    return home, "home"
end

---Sets out for somewhere else, if they have arrived and stayed a while.
---@param citizen Citizen
---@param home Building?
---@param workplace Building?
function trips.move_on(citizen, home, workplace)
    local trip = citizen.trip
    if state.day < trip.arrives + STAY_DAYS then
        return
    end
    local building, purpose = next_goal(citizen, home, workplace)
    citizen.errand, citizen.errand_place = nil, nil
    if building and (building.id ~= trip.place or purpose ~= trip.purpose) then
        set_out(citizen, building, purpose)
    end
end

---@param id? integer Without one, everybody.
function trips.forget(id)
    if id then
        walks[id] = nil
    else
        walks = {}
    end
end

-- A flat list of X, Z and the distance walked, for each corner. Each keeps to a side of the lane.
local function find_walk(id, trip)
    local corners, side = land.route(trip.from, trip.to), (id * 37 % 21 - 10) / 9
    local walk = { trip.from.x, trip.from.z, 0, at = 1 }
    for index = 1, #corners + 1 do
        local corner = corners[index]
        local x, z =
            corner and corner.x + side or trip.to.x, corner and corner.z - side or trip.to.z
        local count = #walk
        local dx, dz = x - walk[count - 2], z - walk[count - 1]
        walk[count + 1], walk[count + 2] = x, z
        walk[count + 3] = walk[count] + math.sqrt(dx * dx + dz * dz) + 0.001
    end
    return walk
end

---@param citizen Citizen
---@param day number With its fraction.
---@return number x
---@return number z
---@return number heading_x
---@return number heading_z
---@return string pose
function trips.whereabouts(citizen, day)
    local id, trip = citizen.id, citizen.trip
    if day >= trip.arrives then
        walks[id] = nil
        local faces_wall = trip.pose == "protest" or id % 2 == 0
        return trip.to.x, trip.to.z, faces_wall and 1 or 0, faces_wall and 0 or 1, trip.pose
    end
    local walk = walks[id] or find_walk(id, trip)
    local walked = walk[#walk] * (day - trip.sets_out) / (trip.arrives - trip.sets_out)
    local at = walk.at
    while walk[at + 5] < walked do
        at = at + 3
    end
    walks[id], walk.at = walk, at
    local length, gone = walk[at + 5] - walk[at + 2], walked - walk[at + 2]
    local dx, dz = (walk[at + 3] - walk[at]) / length, (walk[at + 4] - walk[at + 1]) / length
    return walk[at] + dx * gone, walk[at + 1] + dz * gone, dx, dz, "walk"
end

return trips
