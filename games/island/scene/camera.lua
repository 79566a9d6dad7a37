-- The isometric camera. It looks from the side that the sprites were baked from.

local game = require("rules.game")

-- Design units to a metre.
local ZOOMS = { 2, 4.2, 8, 14, 24 }
local TOWN_ZOOM = 3
local RIGHT, AWAY = reel.vec3(1, 0, 1):normalized(), reel.vec3(1, 0, -1):normalized()
local TO_EYE = AWAY * -math.cos(math.pi / 6) + reel.vec3(0, 0.5, 0)
local DISTANCE, LIMIT, PAN_SPEED = 500, 240, 800
local MIDDLE = reel.vec2(640, 360)

local camera = {}

local aim = reel.save.keep("camera", { focus = reel.vec3(0, 0, 0), zoom = TOWN_ZOOM })
local focus, scale = aim.focus, ZOOMS[TOWN_ZOOM]
local is_cut, last_pointer = true, MIDDLE

---The level step that moves a point this far on the screen.
local function across(offset, at_scale)
    return (RIGHT * offset.x - AWAY * (2 * offset.y)) / at_scale
end

---@param point reel.vec3
---@param zoom? integer
---@param offset? reel.vec2 how far from the middle of the screen the point is to be
function camera.look_at(point, zoom, offset)
    aim.zoom = zoom or aim.zoom
    aim.focus = offset and point - across(offset, ZOOMS[aim.zoom]) or point
end

function camera.cut()
    focus, scale, is_cut = aim.focus, ZOOMS[aim.zoom], true
end

---@return reel.vec3
function camera.palace()
    for _, building in ipairs(game.state.buildings or {}) do
        if building.kind == "palace" then
            return building.position
        end
    end
    return game.terrain():island_facts().start
end

function camera.go_home()
    camera.look_at(camera.palace(), TOWN_ZOOM)
end

---Changes the zoom by some levels, keeping what is at `point` of the screen in its place.
local function zoom_by(steps, point)
    local before = ZOOMS[aim.zoom]
    aim.zoom = math.max(1, math.min(aim.zoom + steps, #ZOOMS))
    aim.focus = aim.focus + across(point - MIDDLE, before) - across(point - MIDDLE, ZOOMS[aim.zoom])
end

---Follows the keys and the mouse, and says whether the player has moved the camera sideways.
---@param has_wheel boolean false while the pointer is over a panel
---@return boolean
function camera.steer(has_wheel)
    local input, pointer = reel.input, reel.input.pointer()
    local push = input.move_2d() * (PAN_SPEED * reel.delta_time())
    local is_dragging = input.down("mouse:right") or input.down("mouse:middle")
    if is_dragging and not (input.pressed("mouse:right") or input.pressed("mouse:middle")) then
        push = push + last_pointer - pointer
    end
    last_pointer = pointer
    local step = across(push, scale)
    aim.focus, focus = aim.focus + step, focus + step
    local wheel = has_wheel and input.axis("mouse:wheel") or 0
    if wheel ~= 0 then
        zoom_by(wheel > 0 and 1 or -1, pointer)
    elseif input.pressed("zoom_in") or input.pressed("zoom_out") then
        zoom_by(input.pressed("zoom_in") and 1 or -1, MIDDLE)
    end
    local x, y, z = aim.focus:unpack()
    aim.focus = reel.vec3(reel.clamp(x, -LIMIT, LIMIT), y, reel.clamp(z, -LIMIT, LIMIT))
    return push:length() > 0
end

---@param dt number
function camera.tick(dt)
    local share = 1 - math.exp(-12 * dt)
    focus = focus:lerp(aim.focus, share)
    -- Easing the metres to a unit, not the scale, keeps the point under the pointer still.
    scale = 1 / reel.lerp(1 / scale, 1 / ZOOMS[aim.zoom], share)
    reel.camera.set {
        position = focus + TO_EYE * DISTANCE,
        target = focus,
        height = 720 / scale,
        near_clip = 10,
        far_clip = 1200,
        cut = is_cut,
    }
    is_cut = false
end

---@return number scale design units to a metre
function camera.scale()
    return scale
end

---@return integer
function camera.zoom()
    return aim.zoom
end

---@return reel.vec3
function camera.focus()
    return focus
end

---The ground or the sea under the pointer.
---@return reel.vec3
function camera.pointed_ground()
    local ray = reel.camera.ray(reel.input.pointer())
    local sea = ray.origin + ray.direction * (ray.origin.y / -ray.direction.y)
    local hit = reel.physics.raycast(ray.origin, sea)
    return hit and hit.point or sea
end

return camera
