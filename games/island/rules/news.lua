-- What has happened, until the game takes it.

---@class IslandEvent
---@field kind string
---@field text string
---@field person? integer
---@field building? integer
---@field important? boolean

local MOST_WAITING = 2000

---@type IslandEvent[]
local waiting = {}

local news = {}

---@param kind string
---@param text string
---@param details? { person?: integer, building?: integer, important?: boolean }
function news.report(kind, text, details)
    local event = details or {} --[[@as table]]
    event.kind, event.text = kind, text
    if #waiting >= MOST_WAITING then
        table.remove(waiting, 1)
    end
    waiting[#waiting + 1] = event
end

---@return IslandEvent[]
function news.take()
    local taken = waiting
    waiting = {}
    return taken
end

return news
