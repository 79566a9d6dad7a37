local check = require("check")
local equal, near, refuses = check.equal, check.near, check.refuses

local box = reel.spawn { shape = "box", position = { 1, 2, 3 }, name = "box", tags = "a b" }
local child = reel.spawn { parent = box, position = { y = 1 }, scale = 2, data = { health = 3 } }

-- Properties, methods and results
equal(box.position, reel.vec3(1, 2, 3))
equal(child.scale, reel.vec3(2))
box.position = box.position + { 1, 0, 0 }
near(child:world_position(), { 2, 3, 3 })
box:turn(math.pi / 2)
near(box:forward(), { 1, 0, 0 })
box.color = "#ff0000"
equal(box.color, reel.color(1, 0, 0))
equal(reel.find("box"), box)
equal(reel.find("nobody"), nil)
equal(child:parent(), box)
equal(box:children()[1], child)
equal(({ [box] = "key" })[reel.find("box")], "key")
equal(math.type(reel.random_int(1, 6)), "integer")
assert(reel.random() < 1 and reel.random(5, 6) >= 5)

-- A zero that is written out is zero, not the default.
equal(reel.spawn({ scale = { 0, 0, 0 } }).scale, reel.vec3())
equal(reel.spawn().scale, reel.vec3(1))

-- Indices count from 1; structs and missing results come back as tables and nil.
reel.camera.set { position = { 0, 0, 5 }, player = 2 }
near(reel.camera.position(2), { 0, 0, 5 })
near(reel.camera.ray({ 640, 360 }, 2).direction, { 0, 0, -1 })
near(reel.camera.project({ 0, 0, 0 }, 2), { 640, 360 })
equal(reel.camera.project({ 0, 0, 10 }, 2), nil)
refuses("reel.camera.set { player = 0 }", "player: must be from 1 to 4, not 0")

-- A list that is longer than the room that it gets first
for _ = 1, 1000 do
    reel.spawn { tags = "many" }
end
equal(#reel.find_all("many"), 1000)

-- Data lives as long as its entity, and is not handed to the next one in its slot.
equal(child.data.health, 3)
child:remove()
equal(child:exists(), false)
equal(next(reel.spawn().data), nil)
local names = { box = box, child = child }
refuses("return child.data", "the entity has been removed", names)
refuses("return child.position", "line:1: entity.position: ", names)

refuses(
    "reel.spawn { postion = { 0, 1, 0 } }",
    "unknown field 'postion' (did you mean 'position'?)"
)
refuses("reel.spawn { shape = 'spere' }", "shape: unknown value 'spere' (did you mean 'sphere'?)")
refuses("reel.spawn { position = { 1, 2 } }", "position: expected a vec3")
refuses("reel.spawn { position = { 0 / 0, 0, 0 } }", "position: must be a finite number")
refuses("reel.spawn { roughness = 2 }", "roughness: must be from -1 to 1, not 2")
refuses("reel.spawn { hidden = 1 }", "hidden: expected true or false, got number")
refuses("reel.spawn { parent = {} }", "parent: expected entity, got table")
refuses("reel.spawn { 'box' }", "give each value a name")
refuses("reel.spawn { model = 'none.glb' }", "none.glb")
refuses("reel.spwan {}", "there is no reel.spwan (did you mean 'spawn'?)")
refuses("reel.camera.sett {}", "there is no reel.camera.sett (did you mean 'set'?)")
refuses("function reel.update() end", "never calls reel.update (did you mean 'tick'?)")
refuses("reel.random_int(1.5, 2)", "low: expected a whole number, got 1.5")
refuses("reel.find('a', 'b')", "takes at most 1")
refuses("box.move({ 1, 0, 0 })", "call entity:move with a colon", names)
refuses("box.colour = 'red'", "(did you mean 'color'?)", names)
refuses("box.ammunition = 3", "your own go in entity.data", names)
refuses("box.position.x = 3", "a vec3 cannot be changed", names)

print("ok")
