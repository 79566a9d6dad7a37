-- Things on the road that are there to be hit. They are debris, so they never meet each other.

local vec3 = reel.vec3

local SPACING, SMASH_SPEED, SPLINTER_LIFE = 130, 6, 3
local KINDS = {
    crate = {
        mass = 18,
        splinter = { shape = "box", size = { 0.9, 0.08, 0.28 }, color = "#c29158" },
        sound = "crunch",
    },
    snowman = {
        mass = 20,
        splinter = { shape = "sphere", size = 0.45, color = "#f4f8fd" },
        sound = "thud",
    },
    barrel = { mass = 25, sound = "clang" },
    traffic_cone = { mass = 4, sound = "thud" },
}

local props = {}

props.LAYER = 2

local function random_vector(size)
    return vec3(reel.random(-size, size), reel.random(-size, size), reel.random(-size, size))
end

local function splinter(look, position, velocity)
    local piece = reel.spawn {
        shape = look.shape,
        size = look.size,
        color = look.color,
        position = position + random_vector(0.3) + { 0, 0.7, 0 },
        velocity = velocity * reel.random(0.6, 1.1) + random_vector(4) + { 0, 6, 0 },
        mass = 1,
        collider = { layers = props.LAYER },
    }
    piece.spin = random_vector(12)
    piece:join_track("debris")
    reel.after(SPLINTER_LIFE, function()
        piece:remove()
    end)
end

local function place(name, distance, offset)
    local kind = KINDS[name]
    local prop = reel.spawn {
        model = "models/" .. name .. ".glb",
        mass = kind.mass,
        collider = { shape = "box", layers = props.LAYER },
        tags = "prop",
    }
    prop:put_on_track(distance, offset)
    prop:turn(distance)
    prop:join_track("debris")
    prop:on_touch(function(other, contact)
        if
            contact.speed < SMASH_SPEED or not (other and other:exists() and other:has_tag("car"))
        then
            return
        end
        reel.sound.play_at(kind.sound, prop.position, { vary = 0.2, radius = 10, limit = 4 })
        if kind.splinter then
            for _ = 1, 7 do
                splinter(kind.splinter, prop.position, other.velocity)
            end
            prop:remove()
        else
            prop.velocity = prop.velocity + random_vector(2) + { 0, 5, 0 }
            prop.spin = random_vector(10)
        end
    end)
end

---@param venue Venue
function props.scatter(venue)
    for cluster = 1, math.floor(reel.track.length() / SPACING) - 1 do
        local distance, name = cluster * SPACING - 30, venue.props[cluster % #venue.props + 1]
        local road = reel.track.at(distance)
        local side = road.line > 0 and 1 or -1
        for index = 0, road.jump and -1 or 4 do
            place(name, distance + index * 2.6, side * (road.width / 2 - 0.4 - index % 3 * 1.3))
        end
    end
end

return props
