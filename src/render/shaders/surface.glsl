// The colour of a mesh: its maps, its light, then tone mapping and fog. Alpha is premultiplied.
#ifdef FRAGMENT

out vec4 pixel;

vec3 own_glow() {
#if SURFACE_SHADER
    return max(painted.glow, 0.0);
#elif GLOW
    return v_glow;
#else
    return vec3(0);
#endif
}

#if LIT
uniform sampler2D u_metal_map;
uniform sampler2D u_normal_map;
uniform sampler2D u_occlusion_map;
uniform sampler2D u_emissive_map;

#if NORMAL_MAP
vec3 mapped_normal(vec3 normal) {
    vec2 uv = map_uv(2);
    vec3 bump = texture(u_normal_map, uv).xyz * 2.0 - 1.0;
    float side = gl_FrontFacing ? 1.0 : -1.0;
#if TANGENTS
    vec3 tangent = safe_normalize(v_tangent.xyz - normal * dot(normal, v_tangent.xyz));
    vec3 bitangent = cross(normal, tangent) * v_tangent.w * side;
#else
    // The directions in which u grows and v shrinks: a normal map's green points up the image.
    vec3 across = cross(dFdy(v_position), normal), along = cross(normal, dFdx(v_position));
    vec2 uv_across = dFdx(uv), uv_along = dFdy(uv);
    vec3 tangent = safe_normalize(across * uv_across.x + along * uv_along.x);
    vec3 bitangent = -safe_normalize(across * uv_across.y + along * uv_along.y);
#endif
    bump.xy *= u_material[1].x * side;
    return safe_normalize(tangent * bump.x + bitangent * bump.y + normal * bump.z);
}
#endif

// A scene's baked occlusion, which is in the place of the occlusion map.
bool has_light_map() {
    return u_material[8].w > 1.5;
}

surface describe_surface(vec3 color, vec3 normal) {
    vec2 metal_rough = v_metal_rough;
    float occlusion = 1.0;
#if SURFACE_SHADER
    metal_rough = clamp(vec2(painted.metallic, painted.roughness), 0.0, 1.0);
    normal = safe_normalize(painted.normal);
#endif
#if SIMPLE_LIGHT
    metal_rough.x = 0.0;
#endif
#if METAL_MAP
    metal_rough *= texture(u_metal_map, map_uv(1)).bg;
#endif
#if NORMAL_MAP
    normal = mapped_normal(normal);
#endif
#if OCCLUSION_MAP
    vec2 spot = has_light_map() ? v_uvs.zw : map_uv(3);
    occlusion = mix(1.0, texture(u_occlusion_map, spot).r, u_material[1].y);
#endif
    return surface(normal, toward_eye(),
                   color * (1.0 - metal_rough.x), mix(vec3(0.04), color, metal_rough.x),
                   clamp(metal_rough.y, 0.07, 1.0), occlusion);
}

vec4 shade(vec4 base) {
    vec3 normal = mesh_normal(), sun = frame.sun_light.rgb, emitted = u_material[0].rgb;
#if CANVAS
    emitted *= base.rgb;
    base.rgb *= 1.0 - min(u_material[0].r, 1.0);
#endif
    surface point = describe_surface(base.rgb, normal);
#if SIMPLE_LIGHT
    // Light that passes through comes from whichever side it is on.
    normal *= u_stage[0].y > 0.0 && dot(normal, frame.to_sun.xyz) < 0.0 ? -1.0 : 1.0;
#endif
#if SHADOW
    sun *= sun_visibility(v_position, normal);
#endif
    vec3 light = under_light(point, frame.to_sun.xyz, sun);
#if LIGHTS
    light += under_lamps(point, v_position, normal);
#endif
#if OCCLUSION_MAP
    // Some of what the sun and the lamps give stands for their bounces, which corners lack too.
    light *= has_light_map() ? mix(0.4, 1.0, point.occlusion) : 1.0;
#endif
    light += under_sky(point);
#if EMISSIVE_MAP
    emitted *= texture(u_emissive_map, map_uv(4)).rgb;
#endif
    return vec4(expose(light, emitted + own_glow()), base.a);
}
#else
vec4 shade(vec4 base) {
    return vec4(base.rgb + own_glow(), base.a);
}
#endif

void main() {
    vec4 color = shade(base_color());
#if MASK
    if (color.a < 0.0)
        discard;
#endif
#if FOG && STAGE
    // In fog, what adds fades to black and what multiplies to white.
    vec3 fog = mix(fog_color(), u_stage[1].yyy, u_stage[1].x + u_stage[1].y);
    color.rgb = mix(color.rgb, fog, fog_amount(v_position));
#elif FOG
    color.rgb = mix(color.rgb, fog_color(), fog_amount(v_position));
#endif
#if LIT && MULTISAMPLED
    color.rgb = dither(color.rgb, gl_FragCoord.xy);
#endif
#if BLEND && STAGE
    pixel = vec4(color.rgb, 1.0 - u_stage[1].x) * color.a;
#elif BLEND
    pixel = vec4(color.rgb * color.a, color.a);
#elif MASK
    pixel = color;
#else
    pixel = vec4(color.rgb, 1);
#endif
}

#endif
