-- A client's side of a match online. It shows what the server says, and runs only its own fighter,
-- ahead of the server. It sends each of its shots, which the server fires again.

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
---@field panes reel.entity[]
---@field shots integer How many it has fired.
local Client = {}
Client.__index = Client

---@return Client
function Client.new()
    net.offer("hit")
    net.offer("kill")
    net.offer("blast")
    for _, tag in ipairs { "barrel", "crate" } do
        for _, prop in ipairs(reel.find_all(tag)) do
            prop:remove()
        end
    end
    local self = { match = Match.new(1), numbered = {}, panes = wire.panes(), shots = 0 }
    return setmetatable(self, Client)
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

local function show_blast(text)
    local x, y, z = text:match("^(%-?%d+%.%d+) (%-?%d+%.%d+) (%-?%d+%.%d+)$")
    if x then
        reel.effect.play("builtin:explosion", vec3(tonumber(x), tonumber(y), tonumber(z)))
    end
end

---@param event reel.net_event
function Client:hear(event)
    if event.kind == "call" and event.name == "blast" then
        show_blast(event.text)
    elseif event.kind == "call" then
        self:hear_of(event.name, event.text)
    elseif event.kind == "appeared" and event.name == "fighter" then
        self:add_fighter(event.entity)
    elseif event.kind == "appeared" and event.name == "match" then
        self.board = event.entity
    elseif event.kind == "appeared" then
        net.replace(event.entity, reel.spawn_scene("parts/" .. event.name .. ".scene"))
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
    for slot = 2, #fighter.guns do
        local had = fighter.has[slot]
        fighter.has[slot] = whole(body, "has_" .. slot) == 1
        if not had then
            fighter:take_out(math.max(slot, fighter.slot))
        end
    end
end

---The player's own guns run ahead, so they take the server's word only when that changes.
---@param fighter Fighter
local function read_guns(fighter)
    local told = assert(fighter.told)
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
    fighter:take_out(whole(body, "slot"))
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
    for index, pane in ipairs(self.panes) do
        if wire.has_bit(whole(board, "panes"), index) and not pane:is_shattered() then
            pane:shatter(pane.position, vec3())
        end
    end
end

---The demo's player runs at the nearest fighter, and shoots when nothing is in the way.
---@return Orders
function Client:demo_orders()
    local me = assert(self.me)
    if me.died then
        return { jump = true }
    end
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

---@param fighter Fighter
---@return Shot
local function aim_shot(fighter, aim, seed)
    local kick = fighter:gun():weapon_status().kick
    local level = math.cos(kick.y)
    local thrown = vec3(-math.sin(kick.x) * level, math.sin(kick.y), math.cos(kick.x) * level)
    local direction = reel.quat_facing(aim) * thrown
    return { origin = fighter:eye(), direction = direction, seed = seed, kicked = true }
end

function Client:drive(dt)
    local me = assert(self.me)
    local wish = reel.is_demo() and self:demo_orders() or player.orders(me, self.match.vault)
    wish = self.match.winner and {} or wish
    me.orders = assert(wire.unpack(wire.pack(wish, me.aim)))
    if wish.fire and not wish.reload and not me.died then
        me.orders.shot = aim_shot(me, me.orders.aim or me.aim, self.shots + 1)
    end
    me:tick(dt)
    -- The server's guns follow what these did, not what the player wished.
    self.shots = self.shots + (me.has_fired and 1 or 0)
    wish.shot = me.has_fired and me.orders.shot or nil
    wish.slot = not me.died and me.slot or nil
    wish.reload = not me.died and me:gun():weapon_status().reloading
    net.steer(me.body, wire.pack(wish, me.aim))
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
