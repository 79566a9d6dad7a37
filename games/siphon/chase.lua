-- The camera, whose eye, focus and lean are each on a spring behind the ship.

local rail = require("rail")

local vec3 = reel.vec3

local chase = {}
---@type reel.spring, reel.spring, reel.spring
local eye, focus, lean

---@param ship Ship
local function goals(ship)
    local at = ship.entity.position - rail.origin
    return vec3(at.x * 0.9, at.y * 0.85 + 7, at.z * 0.5 + 20),
        vec3(at.x * 0.65, at.y * 0.6 + 1.8, -40)
end

local function place(cut)
    reel.camera.set {
        position = rail.origin + eye.value,
        target = rail.origin + focus.value,
        up = { lean.value, 1, 0 },
        fov = 0.9,
        near_clip = 1,
        far_clip = 900,
        cut = cut,
    }
end

---@param ship Ship
function chase.begin(ship)
    local from, to = goals(ship)
    eye, focus, lean = reel.spring(from, 1), reel.spring(to, 1.3), reel.spring(0, 0.8)
    place(true)
end

---@param ship Ship
function chase.tick(ship)
    local from, to = goals(ship)
    eye:follow(from)
    focus:follow(to)
    lean:follow(ship.hull > 0 and ship.springs.x.velocity * 0.005 or 0)
    place(false)
end

return chase
