-- A client's side of a match online. It shows what the server says, and runs only its own fighter,
-- ahead of the server. What its shots hit here counts for nothing.

local Fighter = require("fighter")
local Match = require("match")
local figure = require("figure")
local player = require("player")
local wire = require("wire")

local net, vec3 = reel.net, reel.vec3

---@class Client
---@field match Match
---@field numbered table<integer, Fighter>
---@field board? reel.entity The copy that holds the state of the match.
---@field me? Fighter
local Client = {}
Client.__index = Client

---@return Client
function Client.new()
    net.offer("hit")
    net.offer("kill")
    for _, barrel in ipairs(reel.find_all("barrel")) do
        barrel:remove()
    end
    return setmetatable({ match = Match.new(1), numbered = {} }, Client)
end

local function whole(entity, field)
    return math.floor(net.get(entity, field))
end

function Client:add_fighter(copy)
    local number = whole(copy, "number")
    local fighter = Fighter.new(copy.name, figure.color(number))
    fighter:respawn(copy)
    net.replace(copy, fighter.body)
    fighter.number, fighter.told = number, { shots = net.get(fighter.body, "shots") }
    figure.dress(fighter, number)
    table.insert(self.match.fighters, fighter)
    self.numbered[number] = fighter
end

function Client:hear_of(kind, text)
    local by, victim, weapon = text:match("^(%d+) (%d+) (.*%.weapon)$")
    by, victim = self.numbered[tonumber(by)], self.numbered[tonumber(victim)]
    if not (by and victim) then
        return
    end
    local point = victim:eye()
    local hit = { weapon = weapon, point = point, direction = (point - by:eye()):limited(1) }
    table.insert(self.match.news, { kind = kind, by = by, victim = victim, hit = hit })
    victim.last_hurt = reel.time()
    if kind == "kill" and not victim.died then
        victim:die(by, hit)
        victim.body:play_sound("death", { vary = 0.2 })
    end
end

---@param event reel.net_event
function Client:hear(event)
    if event.kind == "call" then
        self:hear_of(event.name, event.text)
    elseif event.kind == "appeared" and event.name == "fighter" then
        self:add_fighter(event.entity)
    elseif event.kind == "appeared" and event.name == "barrel" then
        net.replace(event.entity, reel.spawn_scene("parts/barrel.scene"))
    elseif event.kind == "appeared" then
        self.board = event.entity
    end
end

---@param fighter Fighter
local function read_state(fighter)
    local body = fighter.body
    if whole(body, "dead") == 0 and fighter.died then
        fighter:respawn(body)
    elseif whole(body, "dead") == 1 and not fighter.died then
        fighter:die(fighter, { direction = vec3(), point = fighter:eye() })
    end
    for _, name in ipairs { "health", "armour", "frags", "deaths", "streak", "shield" } do
        fighter[name] = whole(body, name)
    end
    fighter.has = { true, whole(body, "has_2") == 1, whole(body, "has_3") == 1 }
end

---The player's own guns run ahead, so they take the server's word only when that changes.
---@param fighter Fighter
local function read_guns(fighter)
    local told, slot = assert(fighter.told), whole(fighter.body, "slot")
    if slot ~= told.slot then
        told.slot = slot
        fighter:take_out(slot)
    end
    for index, gun in ipairs(fighter.guns) do
        local ammo = whole(fighter.body, "ammo_" .. index)
        if ammo ~= told[index] then
            told[index], gun.ammo = ammo, ammo
        end
    end
end

---@param fighter Fighter
local function act_out(fighter)
    local body, gun = fighter.body, fighter:gun()
    local yaw, pitch, shots = net.get(body, "yaw"), net.get(body, "pitch"), net.get(body, "shots")
    local level = math.cos(pitch)
    fighter.aim = vec3(math.sin(yaw) * level, math.sin(pitch), math.cos(yaw) * level)
    fighter.pace = vec3(net.get(body, "run_x"), 0, net.get(body, "run_z"))
    fighter.has_fired = false
    if fighter.died then
        fighter.told.shots = shots
        return
    end
    body.velocity, gun.light_on, gun.rounds = vec3(), whole(body, "light") == 1, 2
    if shots > fighter.told.shots then
        local shot = { origin = fighter:eye(), direction = fighter.aim, shooter = body }
        fighter.has_fired = gun:fire(shot)
        fighter.told.shots = fighter.has_fired and shots or fighter.told.shots
    end
end

function Client:read_board()
    local match, board = self.match, assert(self.board)
    local winner = self.numbered[whole(board, "winner")]
    if winner and not match.winner then
        table.insert(match.news, { kind = "end", by = winner })
        print(("%s wins with %d frags"):format(winner.name, winner.frags))
    end
    match.winner, match.frag_limit = winner, whole(board, "frag_limit")
    match.time_left, match.vault.time_left = whole(board, "time_left"), whole(board, "vault")
    match.vault:tick({}, reel.delta_time())
    for index, pickup in ipairs(match.pickups) do
        pickup.entity:turn(1.8 * reel.delta_time())
        pickup.entity.visible = wire.has_bit(whole(board, "pickups"), index)
    end
end

---The demo's player runs at the nearest fighter, and shoots when nothing is in the way.
---@return Orders
function Client:demo_orders()
    local me = assert(self.me)
    local eye, way = me:eye(), me.aim * 1000
    for _, other in ipairs(self.match.fighters) do
        local line = other.body.position + { y = 1.1 } - eye
        way = other ~= me and not other.died and line:length() < way:length() and line or way
    end
    local hit = reel.physics.raycast(eye, eye + way, { ignore = me.body, mask = 1 })
    local is_clear = hit ~= nil and Fighter.of(hit.entity) ~= nil
    local ahead = way:with({ y = 0 }):limited(1)
    local aside = ahead:cross { y = 1 } * math.sin(reel.time() + me.number)
    player.look_along(way:normalized())
    return {
        move = (is_clear and aside or ahead + aside):limited(1),
        aim = way:normalized(),
        fire = is_clear,
        jump = reel.ticks() % 90 == 0,
        rise = 1,
    }
end

function Client:drive(dt)
    local me = assert(self.me)
    local orders = reel.is_demo() and self:demo_orders() or player.orders(me, self.match.vault)
    local numbers = wire.pack(self.match.winner and {} or orders, me.aim)
    net.steer(me.body, numbers)
    me.orders = assert(wire.unpack(numbers))
    me:tick(dt)
end

---Returns false when the server has gone on to another match.
function Client:tick(dt)
    if self.board and not self.board:exists() then
        return false
    end
    self.match.news = {}
    for _, event in ipairs(net.events()) do
        self:hear(event)
    end
    for _, fighter in ipairs(self.match.fighters) do
        read_state(fighter)
        read_guns(fighter)
        if net.pilot(fighter.body) == net.machine() then
            self.me, fighter.pace = fighter, nil
            self:drive(dt)
        else
            act_out(fighter)
        end
        figure.animate(fighter)
    end
    if self.board then
        self:read_board()
    end
    return true
end

return Client
