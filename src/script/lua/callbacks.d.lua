---@meta
-- The functions that a game defines and the engine calls. Any of them may be left out.

---Runs once, as tick 0, after `main.lua` has run. A reload does not run it again.
function reel.load() end

---Runs in each later tick, unless the world is paused. Timers, coroutines and tweens follow it.
---@param dt number The seconds that the tick lasts.
function reel.tick(dt) end

---Runs at the end of every tick, paused or not, to draw in 2D and to run menus.
function reel.draw() end

---Under `--demo`, runs at the start of each tick after the first, to inject a player's input.
function reel.demo() end

---Builds a level, after `reel.switch_level` has cleared the one before.
---@param name string
function reel.enter_level(name) end

---Given each message that the view has sent, at the start of a tick, paused or not.
---@param name string
---@param text string Empty if the message has none.
function reel.receive(name, text) end

---Brings the tables of an older saved game up to date, before `reel.loaded`.
---@param tables table<string, table> What `reel.save.keep` declared then, by name.
---@param version integer The game's version then.
function reel.migrate(tables, version) end

---Runs when all of a saved game has been loaded.
---@param name string
function reel.loaded(name) end
