// Point and spot lights. lamps/lamps.c describes the table that holds them.
#if LIGHTS

uniform sampler2D u_lamps;

// The first entry of the lamps that may reach a point in view, and the one after the last.
ivec2 lamps_at(vec3 position) {
    vec2 tile = clamp((screen_spot(position) * 0.5 + 0.5) * frame.cells.xy, vec2(0),
                      frame.cells.xy - 0.5);
    float depth = max(dot(position, frame.forward.xyz) * frame.cells.w, 1.0);
    float slice = min(log2(depth) * frame.cells.z, frame.lamp_maps.x - 0.5);
    float cell = floor(tile.x) + frame.cells.x * (floor(tile.y) + frame.cells.y * floor(slice));
    return ivec2(look_up(u_lamps, int(cell)).xy);
}

int lamp_index(int entry) {
    return int(look_up(u_lamps, entry).x);
}

// The rows of one lamp. The last four mean something only if light.w is above 0.
struct lamp_rows {
    vec4 place, light, cone;
    vec4 map_place, right, up, setting;
};

lamp_rows read_lamp(int index) {
    lamp_rows rows;
    rows.place = look_up(u_lamps, index);
    rows.light = look_up(u_lamps, index + 1);
    rows.cone = look_up(u_lamps, index + 2);
#if LAMP_MAPS
    rows.map_place = look_up(u_lamps, index + 3);
    rows.right = look_up(u_lamps, index + 4);
    rows.up = look_up(u_lamps, index + 5);
    rows.setting = look_up(u_lamps, index + 6);
#endif
    return rows;
}

#if LAMP_MAPS
uniform sampler2DArray u_lamp_shadows;
uniform sampler2DArray u_lamp_images;

// From a point light's space to that of one face of its cube, as `face_axes` in lamps/shadows.c.
vec3 onto_face(vec3 local, out float face) {
    vec3 size = abs(local);
    face = size.z >= max(size.x, size.y) ? 0.0 : size.x >= size.y ? 2.0 : 4.0;
    vec3 turned = face == 0.0 ? local : face == 2.0 ? vec3(-local.z, local.y, local.x)
                                                    : vec3(local.x, -local.z, local.y);
    face += turned.z < 0.0 ? 1.0 : 0.0;
    return turned.z < 0.0 ? vec3(-turned.x, turned.y, -turned.z) : turned;
}

// Chebyshev's bound on the share of the blurred map that is farther than the point.
float unshadowed(vec2 moments, float share, float bleed_reduction) {
    float warped = warp_distance(share), gap = max(warped - moments.x, 0.0);
    float variance = max(moments.y - square(moments.x), frame.lamp_maps.z * square(warped));
    float bound = variance / (variance + gap * gap);
    return saturate((bound - bleed_reduction) / (1.0 - bleed_reduction));
}

// What a lamp's shadow and image let through.
vec3 lamp_filter(lamp_rows rows, vec3 position, vec3 normal) {
    vec4 place = rows.map_place, right = rows.right, up = rows.up, setting = rows.setting;
    vec3 offset = position - place.xyz;
    float texel = 2.0 * length(offset) / (setting.x * frame.lamp_maps.y);
    offset += normal * (1.5 * texel);
    vec3 local = offset * mat3(right.xyz, up.xyz, cross(right.xyz, up.xyz));
    float face = 0.0;
    if (setting.w > 0.0)
        local = onto_face(local, face);
    vec2 spot = vec2(-local.x, local.y) / max(local.z, 1e-6) * 0.5;
    // Lamps differ from pixel to pixel, so derivatives cannot pick the mipmap.
    float depth = mix(1.0, dot(position, frame.forward.xyz), frame.eye.w);
    float level = log2(max(2.0 * frame.lens.y * depth / (frame.screen.y * texel), 1e-6));
    vec3 passed = vec3(1);
    if (right.w >= 0.0) {
        vec3 at = vec3(spot * setting.x + 0.5, right.w + face);
        vec2 moments = textureLod(u_lamp_shadows, at, max(level, abs(setting.w) - 1.0)).rg;
        passed *= unshadowed(moments, length(offset) * place.w, setting.z);
    }
#if LAMP_IMAGES
    if (up.w >= 0.0) {
        vec3 at = vec3(spot * vec2(setting.y, -setting.y) + 0.5, up.w);
        passed *= textureLod(u_lamp_images, at, level + frame.lamp_maps.w).rgb;
    }
#endif
    return passed;
}
#endif

// What a white surface at the point would show if it faced the lamp. `normal` is zero in the air.
vec3 light_from(lamp_rows rows, vec3 position, vec3 normal, out vec3 to_light) {
    vec4 place = rows.place, light = rows.light, cone = rows.cone;
    vec3 offset = place.xyz - position;
    float distance2 = max(dot(offset, offset), 1e-4);
    to_light = offset * inversesqrt(distance2);
    float strength = saturate(1.0 - square(distance2 * place.w)) / distance2 *
                     square(saturate(dot(cone.xyz, to_light) + cone.w));
#if LAMP_MAPS
    if (light.w > 0.0 && strength > 0.0)
        light.rgb *= lamp_filter(rows, position, normal);
#endif
    return light.rgb * strength;
}

vec3 lamp_light(int index, vec3 position, vec3 normal, out vec3 to_light) {
    return light_from(read_lamp(index), position, normal, to_light);
}

#endif
