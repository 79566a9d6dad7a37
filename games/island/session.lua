-- What the player is doing: the open page, the tool in hand, the selection and the speed.

---@class Session
---@field is_playing boolean false behind the title
---@field page? string a page that covers the island, and stops time
---@field speed integer an index of SPEEDS
---@field is_held boolean whether the player has paused
---@field group? string the open tray of buildings
---@field tool? string a kind of building, or "demolish"
---@field person? integer
---@field building? integer
---@field is_following boolean whether the camera stays with `person`
local session = { is_playing = false, speed = 1, is_held = false, is_following = false }

session.SPEEDS = { 1, 3, 10 }

---How fast the island's time runs.
---@return number
function session.pace()
    if not session.is_playing then
        return session.page == "sandbox" and 0 or 1
    end
    return (session.is_held or session.page) and 0 or session.SPEEDS[session.speed]
end

---@param person? integer
---@param building? integer
function session.select(person, building)
    session.person, session.building, session.is_following = person, building, false
end

---@param is_playing boolean
function session.reset(is_playing)
    session.is_playing, session.speed, session.is_held = is_playing, 1, false
    session.page = not is_playing and "title" or nil
    session.group, session.tool = nil, nil
    session.select()
end

return session
