-- What a player is told. The panels are in gui/hud.gui; what moves or makes a list is drawn here.

local player = require("player")

local vec2 = reel.vec2

local MARK_TIME, WOUND_TIME, FEED_TIME = 0.25, 1.4, 5
local STREAKS = { [3] = "Three in a row", [5] = "Five in a row!", [8] = "Unstoppable!" }
local PLACES = { "1st", "2nd", "3rd" }
local PANEL = reel.color("#10161e", 0.72)

---@class Hud
---@field match Match
---@field fighter Fighter
---@field gui reel.gui
---@field scores reel.gui
---@field feed { time: number, text: string, color: string }[]
---@field wounds table<Fighter, number> When each fighter last hit this one.
---@field marked number When this one last hit another.
---@field has_killed boolean With that hit.
local Hud = {}
Hud.__index = Hud

---@return Hud
function Hud.new(match, fighter)
    local self =
        setmetatable({ match = match, fighter = fighter, feed = {}, wounds = {}, marked = -1 }, Hud)
    self.gui = reel.open_gui { file = "gui/hud.gui" }
    self.scores = reel.open_gui { file = "gui/scores.gui", hidden = true, layer = 1 }
    self:announce(("First to %d frags wins"):format(match.frag_limit))
    return self
end

function Hud:announce(text)
    self.gui:set("news", text)
    self.gui:event("news")
end

---@param news News
function Hud:note_kill(news)
    local weapon = assert(news.hit).weapon:match("([%w_]+)%.weapon"):gsub("_", " ")
    local text = ("%s › %s › %s"):format(news.by.name, weapon, news.victim.name)
    local is_mine = news.by == self.fighter or news.victim == self.fighter
    local color = is_mine and "#ffb04a" or "#e6edf2"
    table.insert(self.feed, 1, { time = reel.time(), text = text, color = color })
    self.feed[6] = nil
    local frags_left = self.match.frag_limit - news.by.frags
    if news.by == self.fighter and news.victim ~= self.fighter then
        self.has_killed = true
        self:announce(STREAKS[news.by.streak] or ("You fragged " .. news.victim.name))
        reel.sound.play("frag", { bus = "interface" })
    elseif news.by ~= news.victim and frags_left == 3 then
        self:announce(news.by.name .. " needs three more")
    end
end

---Call it after each tick of the match.
function Hud:read_news()
    local me = self.fighter
    for _, news in ipairs(self.match.news) do
        if news.kind == "kill" then
            self:note_kill(news)
        elseif news.kind == "end" then
            reel.sound.play(news.by == me and "win" or "synth:lose", { bus = "interface" })
        elseif news.victim == me then
            self.wounds[news.by] = reel.time()
            self.gui:event("hurt")
            reel.input.rumble { seconds = 0.15 }
        elseif news.by == me then
            self.marked, self.has_killed = reel.time(), false
            reel.sound.play("mark", { bus = "interface", limit = 1 })
        end
    end
end

local function draw_cross(middle, angle, from, to, style)
    style.anchor = "center"
    for quarter = 0, 3 do
        local way = vec2(1, 0):rotated(angle + quarter * math.pi / 2)
        reel.draw_line(middle + way * from, middle + way * to, style)
    end
end

---It follows the recoil and is as wide as the spread. A slanted cross marks a hit.
function Hud:draw_crosshair(fov)
    local status = self.fighter:gun():weapon_status()
    local units_a_radian = reel.draw_size().y / 2 / math.tan(fov / 2)
    local middle = vec2(status.kick.x, -status.kick.y) * units_a_radian
    local gap = 3 + status.spread * units_a_radian * 0.6
    draw_cross(middle, 0, gap, gap + 7, { thickness = 4, color = PANEL })
    draw_cross(middle, 0, gap, gap + 7, { thickness = 2 })
    local left = 1 - (reel.time() - self.marked) / MARK_TIME
    if left > 0 then
        local color = reel.color(self.has_killed and "#ff4030" or "white", left)
        draw_cross(middle, math.pi / 4, 12, 22, { thickness = 3, color = color })
    end
end

---A fading arc on the side of whoever has hit the player.
function Hud:draw_wounds()
    local forward, style = player.forward(), { anchor = "center", thickness = 10 }
    for by, time in pairs(self.wounds) do
        local left = 1 - (reel.time() - time) / WOUND_TIME
        if left > 0 and by ~= self.fighter then
            local way = by.body.position - self.fighter.body.position
            local angle = math.atan(way.z, way.x) - math.atan(forward.z, forward.x) - math.pi / 2
            style.color = reel.color("#ff3524", left * 0.85)
            reel.draw_arc({ 0, 0 }, 130, angle - 0.35, angle + 0.35, style)
        end
    end
end

function Hud:draw_feed()
    local style = { anchor = "top_right", size = 16, background = PANEL, radius = 5 }
    for row, kill in ipairs(self.feed) do
        if reel.time() - kill.time < FEED_TIME then
            style.color = kill.color
            reel.draw_text(kill.text, { -28, row * 30 - 6 }, style)
        end
    end
end

---@param ranking Fighter[]
function Hud:show_scores(ranking)
    local winner, rows = self.match.winner, {}
    self.scores.visible = winner ~= nil or reel.input.down("scores")
    if not self.scores.visible then
        return
    end
    for place, fighter in ipairs(ranking) do
        rows[place] = ("%d\t%s\t%d\t%d"):format(place, fighter.name, fighter.frags, fighter.deaths)
        if fighter == self.fighter then
            self.scores:set("rows_sel_0", place - 1)
        end
    end
    local title = winner == self.fighter and "You win!"
        or winner and winner.name .. " wins"
        or "Scores"
    self.scores:set { rows = rows, count = #rows, title = title, over = winner ~= nil }
end

function Hud:draw(fov)
    local me, match, ranking = self.fighter, self.match, self.match:ranking()
    local place, seconds = 1, math.ceil(match.time_left)
    while ranking[place] ~= me do
        place = place + 1
    end
    local rival, is_playing = ranking[place == 1 and 2 or 1], not me.died and not match.winner
    self.gui:set {
        playing = is_playing,
        scores = reel.input.down("scores"),
        dead = me.died ~= nil and not match.winner,
        health = math.ceil(me.health),
        armour = math.ceil(me.armour),
        weapon = me:gun():weapon_status().title,
        rounds = me:gun().rounds,
        ammo = "/ " .. me:gun().ammo,
        slot = me.slot,
        has_2 = me.has[2],
        has_3 = me.has[3],
        clock = ("%d:%02d"):format(math.floor(seconds / 60), seconds % 60),
        mine = ("%s   %d"):format(PLACES[place] or place .. "th", me.frags),
        rival = ("%d   %s"):format(rival.frags, rival.name),
        killer = "Fragged by " .. (me.killer == me and "yourself" or (me.killer or me).name),
        replay = reel.playback.is_playing(),
        at_terminal = match.vault:is_in_reach(me) and match.vault.time_left == 0,
    }
    self:show_scores(ranking)
    self:draw_feed()
    if is_playing then
        self:draw_crosshair(fov)
        self:draw_wounds()
    end
end

return Hud
