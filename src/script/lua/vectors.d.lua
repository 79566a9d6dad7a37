---@meta
-- Vectors, rotations and colours. They are values that never change: every operation makes a new
-- one. Wherever the engine takes one, a plain table will do.

---What vectors, rotations and colours have in common. They compare with `==` and join with `..`.
---@class reel.value
local Value = {}

---Its components.
---@return number ...
function Value:unpack() end

---A copy with some components changed, as in `position:with { y = 0 }`.
---@generic T
---@param self T
---@param changes table<string, number>
---@return T
function Value:with(changes) end

---Itself at 0, `to` at 1, and the shortest way between them.
---@generic T
---@param self T
---@param to any
---@param amount number
---@return T
function Value:lerp(to, amount) end

---A vector. `+`, `-`, `*` and `/` work on each component; `*` and `/` also take a number.
---@class reel.vector: reel.value
local Vector = {}

---Its length.
---@return number
function Vector:length() end

---The distance to another point.
---@param other reel.vector|number[]
---@return number
function Vector:distance(other) end

---The dot product.
---@param other reel.vector|number[]
---@return number
function Vector:dot(other) end

---The same direction with length 1; zero stays zero.
---@generic T
---@param self T
---@return T
function Vector:normalized() end

---The same direction, no longer than `length`.
---@generic T
---@param self T
---@param length number
---@return T
function Vector:limited(length) end

---A point or direction in the plane.
---@class reel.vec2: reel.vector
---@field x number
---@field y number
---@operator add(any): reel.vec2
---@operator sub(any): reel.vec2
---@operator mul(any): reel.vec2
---@operator div(any): reel.vec2
---@operator unm: reel.vec2
---@operator concat(any): string
local Vec2 = {}

---A `vec2`, `{ 1, 2 }` or `{ y = 2 }`.
---@alias reel.vec2_like reel.vec2|number[]|table<string, number>

---Makes a `vec2`. One number fills both components.
---@param x? number|reel.vec2_like
---@param y? number
---@return reel.vec2
function reel.vec2(x, y) end

---Its angle from the X axis, from -pi to pi.
---@return number
function Vec2:angle() end

---It, turned from X towards Y.
---@param angle number
---@return reel.vec2
function Vec2:rotated(angle) end

---A point or direction in space.
---@class reel.vec3: reel.vector
---@field x number
---@field y number
---@field z number
---@operator add(any): reel.vec3
---@operator sub(any): reel.vec3
---@operator mul(any): reel.vec3
---@operator div(any): reel.vec3
---@operator unm: reel.vec3
---@operator concat(any): string
local Vec3 = {}

---A `vec3`, `{ 1, 2, 3 }` or `{ y = 2 }`.
---@alias reel.vec3_like reel.vec3|number[]|table<string, number>

---Makes a `vec3`. One number fills every component.
---@param x? number|reel.vec3_like
---@param y? number
---@param z? number
---@return reel.vec3
function reel.vec3(x, y, z) end

---The cross product.
---@param other reel.vec3_like
---@return reel.vec3
function Vec3:cross(other) end

---Four numbers.
---@class reel.vec4: reel.vector
---@field x number
---@field y number
---@field z number
---@field w number
---@operator add(any): reel.vec4
---@operator sub(any): reel.vec4
---@operator mul(any): reel.vec4
---@operator div(any): reel.vec4
---@operator unm: reel.vec4
---@operator concat(any): string

---A `vec4`, `{ 1, 2, 3, 4 }` or `{ w = 1 }`.
---@alias reel.vec4_like reel.vec4|number[]|table<string, number>

---Makes a `vec4`. One number fills every component.
---@param x? number|reel.vec4_like
---@param y? number
---@param z? number
---@param w? number
---@return reel.vec4
function reel.vec4(x, y, z, w) end

---A rotation. `a * b` is `b`, then `a`; `a * v` turns a `vec3`.
---@class reel.quat: reel.value
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(reel.quat): reel.quat
---@operator mul(reel.vec3): reel.vec3
---@operator mul(table): any
local Quat = {}

---A `quat`, `{ 0, 0, 0, 1 }`, or angles: `{ yaw = 1.5, pitch = 0, roll = 0 }`.
---@alias reel.quat_like reel.quat|number[]|table<string, number>

---Makes a rotation; without arguments, the one that changes nothing.
---@param x? number|reel.quat_like
---@param y? number
---@param z? number
---@param w? number
---@return reel.quat
function reel.quat(x, y, z, w) end

---A turn about an axis, anticlockwise as seen from where the axis points.
---@param axis reel.vec3_like
---@param angle number
---@return reel.quat
function reel.quat_axis_angle(axis, angle) end

---The rotation that turns +Z to `forward`, and keeps +Y nearest to `up`.
---@param forward reel.vec3_like
---@param up? reel.vec3_like
---@return reel.quat
function reel.quat_facing(forward, up) end

---The smallest rotation that turns one direction into another.
---@param from reel.vec3_like
---@param to reel.vec3_like
---@return reel.quat
function reel.quat_between(from, to) end

---The rotation that undoes it.
---@return reel.quat
function Quat:inverse() end

---The angle to another rotation, from 0 to pi.
---@param other reel.quat_like
---@return number
function Quat:angle_to(other) end

---A colour in sRGB, with components from 0 to 1. Multiplying by a number leaves alpha alone.
---@class reel.color: reel.value
---@field r number
---@field g number
---@field b number
---@field a number
---@operator add(any): reel.color
---@operator sub(any): reel.color
---@operator mul(any): reel.color
---@operator div(any): reel.color
---@operator unm: reel.color
---@operator concat(any): string

---A `color`, `{ 1, 0.5, 0 }`, `"#f80"`, `"#ff8800"`, `"#ff880080"`, or a name: white, black, gray,
---red, orange, yellow, green, cyan, blue, purple, pink, brown, gold, magenta or clear.
---@alias reel.color_like reel.color|number[]|table<string, number>|string

---Makes a colour. `reel.color("red", 0.5)` gives another colour an alpha.
---@param r? number|reel.color_like
---@param g? number
---@param b? number
---@param a? number
---@return reel.color
function reel.color(r, g, b, a) end
