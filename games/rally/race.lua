-- A race: the field, the countdown, each player's controls, and the finish.

local Ghost = require("ghost")
local Items = require("items")
local Tape = require("tape")
local garage = require("garage")
local sounds = require("sounds")

local FIELD, LAPS, COUNTDOWN = 6, 3, 2.4
-- How boldly the rivals of each class take bends.
local SKILLS = { { 0.78, 0.9 }, { 0.84, 0.95 }, { 0.9, 1 } }
-- A rival this far ahead of every player eases off.
local MERCY, MERCY_PACE = 70, 0.8
-- The engine drives the rivals. The game minds their pace and their power-ups only this often.
local THINK_TICKS = 6
local LOST_TIME, LONGEST_TAPE = 1.2, 600

---@class Entry
---@field model Model
---@field paint string
---@field player? integer

---@class Racer: Entry
---@field index integer
---@field car reel.entity
---@field top_speed number
---@field red_line number
---@field skill number
---@field pedals table
---@field standing reel.standing
---@field item? Item
---@field item_since number
---@field boost_left number
---@field safe_until number
---@field notice? { text: string, time: number }

---@class Race
---@field venue Venue
---@field entries Entry[]
---@field racers Racer[]
---@field racer_of table<reel.entity, Racer>
---@field players Racer[] In the order of their numbers.
---@field laps integer
---@field clock number It starts below zero.
---@field items Items
---@field tape Tape
---@field blasts { time: number, position: reel.vec3 }[]
---@field ghost Ghost
---@field ended? number The time at which the last player finished.
---@field is_complete? boolean Every car has finished.
local Race = {}
Race.__index = Race

---Fills the grid, from the front, with rivals of the class and then the players.
---@param picks Model[] Each player's car.
---@return Entry[]
function Race.draw_up(class, picks)
    local models, used, entries = garage.of_class(class), {}, {}
    local function enter(model, player, slot)
        used[model] = (used[model] or 0) + 1
        local paint = model.paints[(used[model] - 1) % #model.paints + 1]
        table.insert(entries, slot, { model = model, paint = paint, player = player })
    end
    for player, model in ipairs(picks) do
        enter(model, player, player)
    end
    for rivals = 0, FIELD - #picks - 1 do
        local rarest = models[1]
        for _, model in ipairs(models) do
            rarest = (used[model] or 0) < (used[rarest] or 0) and model or rarest
        end
        enter(rarest, nil, reel.random_int(1, rivals + 1))
    end
    return entries
end

---@param entry Entry
function Race:add(entry, index)
    local car = garage.spawn(entry.model, entry.paint, index)
    local racer = {
        model = entry.model,
        paint = entry.paint,
        player = entry.player,
        index = index,
        car = car,
        top_speed = car:vehicle_settings().top_speed,
        red_line = car:vehicle_settings().red_line,
        skill = reel.random(table.unpack(SKILLS[entry.model.class])),
        pedals = { steer = 0, throttle = 0 },
        standing = car:standing(),
        item_since = 0,
        boost_left = 0,
        safe_until = 0,
    }
    self.racers[index], self.racer_of[car] = racer, racer
    sounds.listen_for_crashes(car)
    if entry.player then
        self.players[entry.player] = racer
        car:chase { player = entry.player, distance = 7.4, height = 3 }
        reel.sound.listen(car, entry.player)
    else
        car:add_driver { skill = racer.skill }
    end
end

---@param venue Venue
---@param entries Entry[]
function Race.new(venue, entries)
    local self = setmetatable({
        venue = venue,
        entries = entries,
        racers = {},
        racer_of = {},
        players = {},
        laps = LAPS,
        clock = -COUNTDOWN,
        tape = Tape.new(),
        blasts = {},
        ghost = Ghost.new(venue, entries[1].model.class),
    }, Race)
    self.items = Items.new(venue, function(position)
        table.insert(self.blasts, { time = self.clock, position = position })
    end)
    for index, entry in ipairs(entries) do
        self:add(entry, index)
    end
    reel.camera.split(math.max(#self.players, 1))
    return self
end

---@param racer Racer
function Race:obey(racer)
    local input, player = reel.input, racer.player
    local steer = input.axis("move_x", player)
    racer.pedals = {
        throttle = input.axis("throttle", player),
        steer = steer,
        analog = steer % 1 ~= 0,
        hand_brake = input.down("hand_brake", player),
    }
    racer.car:drive(racer.pedals)
    if input.pressed("item", player) then
        self.items:use(racer)
    end
    if input.pressed("rescue", player) or racer.standing.lost > LOST_TIME then
        racer.car:rescue()
    end
end

---@param racer Racer
function Race:steer_rival(racer)
    local lead = #self.players > 0 and math.huge or 0
    for _, other in ipairs(self.players) do
        lead = math.min(lead, racer.standing.progress - other.standing.progress)
    end
    local pace = racer.standing.finished and 0.6 or lead > MERCY and MERCY_PACE or 2
    racer.car:add_driver { skill = racer.skill, pace = pace, greed = racer.item and 0 or 0.7 }
    racer.pedals = racer.car:driver_pedals()
    if not racer.standing.finished and Items.is_worth_using(racer) then
        self.items:use(racer)
    end
end

---@param racer Racer
function Race:end_lap(racer)
    local standing = racer.standing
    local is_record = self.clock < LONGEST_TAPE and self.ghost:offer(racer, self.tape)
    local text = standing.lap == self.laps and "Last lap!" or ("Lap %d"):format(standing.lap)
    racer.notice = { text = is_record and text .. "\nBest lap" or text, time = reel.time() }
    if standing.finished then
        sounds.finish(standing.place == 1)
    else
        reel.sound.play("synth:power_up", { bus = "interface", volume = 0.6 })
    end
end

function Race:count_down(dt)
    sounds.count_down(-self.clock / COUNTDOWN * 3, dt / COUNTDOWN * 3)
    if self.clock + dt >= 0 then
        reel.track.start(self.laps)
        reel.sound.music("music/race.mid", { fade = 0.2, volume = 0.55 })
    end
    self.clock = math.min(self.clock + dt, 0)
end

function Race:report()
    for place, car in ipairs(reel.track.order()) do
        local racer = self.racer_of[car]
        local name = racer.model.id
            .. (racer.player and (" (player %d)"):format(racer.player) or "")
        print(("%s: %d. %s %.2f s"):format(self.venue.id, place, name, racer.standing.time))
    end
end

function Race:tick(dt)
    if self.clock < 0 then
        return self:count_down(dt)
    end
    if self.clock < LONGEST_TAPE and not self.is_complete then
        self.tape:record(self.racers, self.clock)
    end
    self.clock = self.clock + dt
    local finishers, players_left = 0, 0
    for _, racer in ipairs(self.racers) do
        local before = racer.standing
        racer.standing = racer.car:standing()
        if racer.player and racer.standing.last_lap ~= before.last_lap then
            self:end_lap(racer)
        end
        if racer.player and not racer.standing.finished then
            self:obey(racer)
            players_left = players_left + 1
        elseif (reel.ticks() + racer.index) % THINK_TICKS == 0 then
            self:steer_rival(racer)
        end
        finishers = finishers + (racer.standing.finished and 1 or 0)
    end
    self.items:tick(self, dt)
    if self.players[1] then
        self.ghost:tick(self.players[1].standing)
    end
    self.ended = self.ended or players_left == 0 and reel.time() or nil
    if finishers == #self.racers and not self.is_complete then
        self.is_complete = true
        self:report()
    end
end

return Race
