-- What is shot down bursts, falls as a body, splashes and is left behind.

---@param entity reel.entity
return function(entity, velocity, paint, radius)
    local scale = radius / 2
    reel.effect.play("effects/burst.effect", entity.position, { color = paint, scale = scale })
    entity:tint_node("Core", "#282434")
    entity:remove_tag("enemy")
    entity:add_body {
        type = "dynamic",
        collider = { shape = "sphere", size = radius * 1.2, density = 500 },
        velocity = velocity + { 0, 3, 0 },
        spin = { reel.random(-4, 4), reel.random(-4, 4), reel.random(-4, 4) },
    }
    entity:leave_wake { depth = 0.1, radius = radius * 1.3, color = paint }
    reel.after(7, function()
        entity:remove()
    end)
end
