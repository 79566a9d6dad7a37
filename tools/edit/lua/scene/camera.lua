-- The editor's camera, which circles a point. That point is in the middle of the free view.

local FOV = 0.8
local NEAREST, FARTHEST = 0.05, 20000
local TURN_PER_UNIT = 0.35

local camera = {
    target = reel.vec3(0, 0.5, 0),
    ---In degrees.
    yaw = 35,
    pitch = 30,
    distance = 14,
    is_flat = false,
    view = reel.vec4(0, 0, 1, 1),
}

local rotation, eye, focal, middle = reel.quat(), reel.vec3(), 1, reel.vec2()

-- A flat view stands far back, so that nothing is behind it.
local function standoff()
    return camera.is_flat and camera.distance * 4 + 50 or camera.distance
end

---Works out where the camera is, and tells the engine.
function camera.update()
    local size, view = reel.draw_size(), camera.view
    camera.distance = reel.clamp(camera.distance, NEAREST, FARTHEST)
    camera.pitch = reel.clamp(camera.pitch, -90, 90)
    rotation = reel.quat { yaw = math.rad(camera.yaw), pitch = -math.rad(camera.pitch) }
    focal, middle = size.y / 2 / math.tan(FOV / 2), size / 2
    local shift = reel.vec3(middle.x - view.x - view.z / 2, view.y + view.w / 2 - middle.y, 0)
    local aim = camera.target + rotation * (shift * (camera.distance / focal))
    eye = aim + rotation * reel.vec3(0, 0, standoff())
    reel.camera.set {
        position = eye,
        target = aim,
        up = rotation * reel.vec3(0, 1, 0),
        fov = FOV,
        height = camera.is_flat and size.y * camera.distance / focal or 0,
        near_clip = math.max(camera.distance / 200, 0.01),
        far_clip = math.max(standoff() * 10, 2000),
        cut = true,
    }
end

---@return reel.vec3
function camera.forward()
    return rotation * reel.vec3(0, 0, -1)
end

---How far in front of the camera a point is.
---@param point reel.vec3
---@return number
function camera.depth(point)
    return (point - eye):dot(camera.forward())
end

---The metres that one unit of the screen covers at a point.
---@param point reel.vec3
---@return number
function camera.unit_at(point)
    return (camera.is_flat and camera.distance or math.max(camera.depth(point), 0.001)) / focal
end

---Where a point is on the screen; nil if it is behind the camera.
---@param point reel.vec3
---@return reel.vec2?
function camera.project(point)
    local seen = rotation:inverse() * (point - eye)
    if seen.z < -0.001 then
        return middle + reel.vec2(seen.x, -seen.y) / camera.unit_at(point)
    end
end

---@param point reel.vec2
---@return reel.vec3 origin
---@return reel.vec3 direction
function camera.ray(point)
    local across = rotation * (reel.vec3(point.x - middle.x, middle.y - point.y, 0) / focal)
    if camera.is_flat then
        return eye + across * camera.distance, camera.forward()
    end
    return eye, (camera.forward() + across):normalized()
end

---Where the ray through a point of the screen meets a plane, if it does.
---@param point reel.vec2
---@param through reel.vec3
---@param normal reel.vec3
---@return reel.vec3?
function camera.on_plane(point, through, normal)
    local origin, direction = camera.ray(point)
    local slope = direction:dot(normal)
    local distance = math.abs(slope) > 0.001 and (through - origin):dot(normal) / slope
    return distance and distance > 0 and origin + direction * distance or nil
end

---Draws the part of a line that is in front of the camera, over the scene.
---@param from reel.vec3
---@param to reel.vec3
---@param style table
function camera.draw_line(from, to, style)
    local near, one, other = camera.distance / 50, camera.depth(from), camera.depth(to)
    if one < near and other < near then
        return
    end
    local crossing = (one < near or other < near) and from:lerp(to, (near - one) / (other - one))
    local start = camera.project(one < near and crossing or from)
    local finish = camera.project(other < near and crossing or to)
    if start and finish then
        reel.draw_line(start, finish, style)
    end
end

---@param offset reel.vec2
function camera.orbit(offset)
    camera.yaw = (camera.yaw - offset.x * TURN_PER_UNIT) % 360
    camera.pitch = camera.pitch + offset.y * TURN_PER_UNIT
end

---@param offset reel.vec2
function camera.pan(offset)
    local step = reel.vec3(-offset.x, offset.y, 0) * (camera.distance / focal)
    camera.target = camera.target + rotation * step
end

---Fills the view with a box.
---@param box edit.box
function camera.frame(box)
    local radius = math.max(box.min:distance(box.max) / 2, 1)
    local room = math.min(camera.view.z * 0.8, camera.view.w) / 2
    local is_in_reach = radius + box.min:length() < FARTHEST * 100
    if not is_in_reach then
        return
    end
    camera.target = box.min:lerp(box.max, 0.5)
    camera.distance = radius * (reel.draw_size().y / 2 / math.tan(FOV / 2)) / math.max(room, 50)
end

return camera
