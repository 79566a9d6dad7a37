// Dims what is solid by the water that it is seen through, and lets the sun dance on it.
#ifdef FRAGMENT

// How much the surface gathers sunlight: the inverse of how it stretches a patch of it.
float caustics(vec3 position, float under, float blur) {
    position.xz += frame.to_sun.xz * (under * 0.6);
    vec2 place = wave_place(position) * (13.0 / WATER_WAVE_LENGTH), way = vec2(0.96, 0.28);
    place += 0.9 * sin(place.yx * 0.43 + frame.origin.w * 0.5);
    vec3 bend = vec3(0);
    for (int i = 0; i < 5; i++) {
        float pitch = 1.0 + 0.21 * float(i);
        bend += vec3(way * way, way.x * way.y) *
                sin(dot(place, way) * pitch + frame.origin.w * (1.1 + 0.3 * pitch) + float(i * i));
        way = mat2(0.34, 0.94, -0.94, 0.34) * way;
    }
    float focus = saturate(under * 2.5) / (1.0 + square(blur * 9.0 / WATER_WAVE_LENGTH));
    bend *= 0.55 * saturate(WATER_WAVES * 20.0);
    bend.xy += clamp(ripples_at(to_water_axes(position - WATER_CENTER).xz).z * 0.4, -0.9, 0.9);
    float stretch = (1.0 + bend.x) * (1.0 + bend.y) - bend.z * bend.z;
    return mix(1.0, inversesqrt((stretch * stretch + 0.07) / 1.07), 0.42 * focus);
}

void main() {
    vec3 start, ray;
    pixel_ray(v_uv, start, ray);
    vec2 span = water_span(start, ray);
    float depth = scene_depth(v_uv);
#if MULTISAMPLED
    // At the edge of something in front, the samples that it leaves show what its neighbours do.
    vec2 texel = 1.0 / frame.screen.xy, other = texel * vec2(1, -1);
    if (depth <= span.x)
        depth = max(max(scene_depth(v_uv + texel), scene_depth(v_uv - texel)),
                    max(scene_depth(v_uv + other), scene_depth(v_uv - other)));
#endif
    vec3 position = start + ray * depth;
    vec3 normal = safe_normalize(cross(dFdx(position), dFdy(position)));
    if (min(span.y, depth) <= span.x)
        discard;
#if MULTISAMPLED
    // The surface covers only part of a pixel at its far edge, and the rest must stay bright.
    vec3 higher_start, higher_ray;
    pixel_ray(v_uv + vec2(0, 0.5 * texel.y), higher_start, higher_ray);
    vec2 higher = water_span(higher_start, higher_ray);
    if (higher.y <= higher.x)
        discard;
#endif

    vec3 color = scene_color(v_uv);
    float under = surface_height(position) - position.y;
#if GRID
    // What stands in a trough or a vortex is dry.
    if (under <= 0.0 && WATER_SIDE > 0.0 && depth <= span.y)
        discard;
#endif
    if (depth <= span.y + 0.05 && under > 0.0) {
        float sun = saturate(dot(normal, frame.to_sun.xyz) * 1.5) * saturate(frame.sun_light.g);
#if SHADOW
        sun *= sun_visibility(position, frame.to_sun.xyz);
#endif
        float blur = 2.0 * frame.lens.y * mix(1.0, depth, frame.eye.w) / frame.screen.y;
        color *= max(mix(1.0, caustics(position, under, blur), sun * WATER_CAUSTICS), 0.0);
        color *= exp2(WATER_TINT * under); // its light came down through the water too
    }
    murk water = murk_along(start, ray, span, depth);
    color = color * water.passed + water.added;
#if FOG
    // Far away the surface misses some pixels along its edges, which would show through the fog.
    float hidden = smoothstep(0.3, 0.8, fog_amount(start + ray * span.x));
    color = mix(color, fog_color(), hidden * saturate(WATER_SIDE));
#endif
    pixel = vec4(dither(color, gl_FragCoord.xy), 1);
    vec4 entry = u_to_clip * vec4(start + ray * span.x, 1);
    gl_FragDepth = saturate(entry.z / entry.w * 0.5 + 0.5);
}

#endif
