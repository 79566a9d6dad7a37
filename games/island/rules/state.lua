-- All that the rules know, apart from the population. It is plain data, and goes into saved games.

---@class Building
---@field id integer Also its place in the population.
---@field kind string
---@field column integer
---@field row integer
---@field size integer
---@field position reel.vec3
---@field x number
---@field z number
---@field quality number How good its site is.
---@field effort number The work done so far this month; an average worker does 1.
---@field staffing number That of last month.
---@field output number What it made or could serve last month.
---@field capacity number The visits or seats that are left.
---@field unfilled integer Months for which it has lacked workers.
---@field pollution number What reaches it.
---@field cover number How well the police guard it.
---@field is_full? boolean It had no free bed when the month began.
---@field is_staffed? boolean It has no open job.

---@class Citizen
---@field id integer
---@field unit string
---@field schooling number Years of it.
---@field school? integer
---@field faction string
---@field income number
---@field means number What is left for each adult of the household after rent.
---@field happiness number
---@field support number
---@field sentence? integer Months left in jail.
---@field is_thief? boolean Whether that is for theft, and not by decree.
---@field protesting? boolean
---@field errand? string What they have been out for since their last trip.
---@field errand_place? integer
---@field trip Trip

---@class IslandState
---@field day? integer
---@field buildings Building[]
---@field citizens table<integer, Citizen>
---@field [string] any
local state = reel.save.keep("island", {})

return state
