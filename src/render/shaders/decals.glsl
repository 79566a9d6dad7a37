// Decals, lit as the surfaces under them are. The table is that of effects/decals.c.
#ifdef VERTEX

uniform vec4 u_material; // the shift to this view's origin, and the first vertex
out vec4 v_position;     // w: how far it lies off the decal's plane
out vec3 v_normal;
out vec2 v_spot;
flat out vec2 v_kind; // the cell of its sprite, and its roughness
flat out vec4 v_color;
flat out vec3 v_glow;

void main() {
    int row = (int(u_material.w) + gl_VertexID) * 5;
    vec4 mapping = look_up(u_table, row + 2);
    v_position = look_up(u_table, row) + vec4(u_material.xyz, 0);
    v_normal = look_up(u_table, row + 1).xyz;
    v_spot = mapping.xy;
    v_kind = mapping.zw;
    v_color = look_up(u_table, row + 3);
    v_glow = look_up(u_table, row + 4).rgb;
    // Rounding may put it just under its surface, so it comes a little towards the eye.
    vec3 nearer = v_position.xyz * (1.0 - 2e-4 * frame.eye.w) + frame.eye.xyz * 1e-3;
    gl_Position = u_to_clip * vec4(nearer, 1);
}

#else

uniform sampler2D u_base_map;
in vec4 v_position;
in vec3 v_normal;
in vec2 v_spot;
flat in vec2 v_kind;
flat in vec4 v_color;
flat in vec3 v_glow;
out vec4 pixel;

void main() {
    vec3 position = v_position.xyz, normal = safe_normalize(v_normal), bumped = normal;
#if BASE_MAP
    vec4 texel = straighten(texture(u_base_map, v_spot * vec2(0.5, -0.5) + 0.5));
#else
    vec4 sprite = texture(u_atlas, atlas_uv(v_kind.x, v_spot)), texel = sprite.rrra;
    // The directions in which the sprite's X and Y grow.
    vec3 across = cross(dFdy(position), normal), along = cross(normal, dFdx(position));
    vec2 lean = sprite.gb * 2.0 - 1.0, spot_across = dFdx(v_spot), spot_along = dFdy(v_spot);
    bumped += safe_normalize(across * spot_across.x + along * spot_along.x) * lean.x +
              safe_normalize(across * spot_across.y + along * spot_along.y) * lean.y;
#endif
    vec4 color = texel * v_color;
    color.a *= smoothstep(0.9, 0.4, abs(v_position.w));
    if (max(abs(v_spot.x), abs(v_spot.y)) > 1.0 || color.a < 0.002)
        discard;
    vec3 to_eye = safe_normalize(frame.eye.xyz - position * frame.eye.w);
    // Soot has no sheen.
    surface point = surface(normalize(bumped), to_eye, color.rgb, vec3(0.04 * (1.1 - v_kind.y)),
                            max(v_kind.y, 0.07), 1.0);
    vec3 sun = frame.sun_light.rgb;
#if SHADOW
    sun *= sun_visibility(position, normal);
#endif
    vec3 light = under_light(point, frame.to_sun.xyz, sun) + under_sky(point);
#if LIGHTS
    light += under_lamps(point, position, normal);
#endif
    color.rgb = expose(light, v_glow * (3.0 * square(smoothstep(0.5, 0.0, length(v_spot)))));
#if FOG
    color.rgb = mix(color.rgb, fog_color(), fog_amount(position));
#endif
    pixel = vec4(color.rgb, 1) * color.a;
}

#endif
