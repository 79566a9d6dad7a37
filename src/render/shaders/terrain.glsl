// The colour of the ground: its baked maps or its megatexture, detail close up, light and fog.
#ifdef FRAGMENT

out vec4 pixel;

uniform sampler2D u_base_map, u_normal_map, u_metal_map, u_occlusion_map;

// For sRGB bytes that the sampler does not convert, which is much faster without a GPU.
vec3 from_srgb(vec3 color) {
    return color * (color * (color * 0.305306 + 0.682171) + 0.012523);
}

#if HAS_CLIPMAP
// u_material, 4: from a vertex to a pixel of level 0, as a scale and an offset. 5: 1 / the side of
// a window; how many levels have one; 1 / the size of the base map, in pixels of level 0. 6: from
// such a pixel to the map of the finest levels that have arrived.
uniform highp sampler2DArray u_image_0;

vec3 clip_level(vec2 place, float level) {
    return textureLod(u_image_0, vec3(place * (exp2(-level) * u_material[5].x), level), 0.0).rgb;
}

vec4 ground_color(vec2 node_uv) {
    vec2 place = v_local.xz * u_material[4].xy + u_material[4].zw;
    float across = length(dFdx(place)), along = length(dFdy(place));
    // Ground is mostly seen at a slant, where the longer side alone would blur it.
    float level = log2(max(max(min(across, along), 0.4 * max(across, along)), 1.0));
    vec2 map_uv = place * u_material[6].xy + u_material[6].zw;
    level = max(level, textureLod(u_metal_map, map_uv, 0.0).r * 255.0 / 16.0);
    float windows = u_material[5].y, fine = floor(level + 0.01);
    vec3 base = textureLod(u_base_map, place * u_material[5].zw, max(level - windows, 0.0)).rgb;
    if (fine >= windows)
        return vec4(base, 1);
    vec3 coarse = fine + 1.0 < windows ? clip_level(place, fine + 1.0) : base;
    return vec4(mix(clip_level(place, fine), coarse, saturate(level - fine)), 1);
}
#elif HAS_TILES
// u_material, 4: from a vertex to the node's tiles, as a scale and an offset; the pixels along a
// tile. 5: 1 / the size of the sheet.
uniform sampler2D u_image_0;

vec4 ground_color(vec2 node_uv) {
    vec2 place = v_local.xz * u_material[4].x + u_material[4].yz;
    vec2 cell = clamp(floor(place), vec2(0), vec2(textureSize(u_metal_map, 0) - 1));
    ivec4 tile = ivec4(texelFetch(u_metal_map, ivec2(cell), 0) * 255.0 + 0.5);
    vec2 inside = abs(vec2(tile.zw >> 6 & 1) - (place - cell));
    inside = tile.z > 127 ? inside.yx : inside;
    float side = u_material[4].w, across = length(dFdx(place)), along = length(dFdy(place));
    float level = log2(clamp(side * max(min(across, along), 0.4 * max(across, along)), 1.0, side / 4.0));
    // No level that is read may reach into the next tile of the sheet.
    float margin = 0.5 * exp2(ceil(level));
    vec2 spot = vec2(tile.xy + (tile.zw & 63) * 256) + clamp(inside * side, margin, side - margin);
    vec3 color = textureLod(u_image_0, spot * u_material[5].xy, level).rgb;
    return vec4(from_srgb(color), texture(u_base_map, node_uv).a);
}
#else
vec4 ground_color(vec2 node_uv) {
    vec4 map = texture(u_base_map, node_uv);
    return vec4(from_srgb(map.rgb), map.a);
}
#endif

#if HAS_SHARES
uniform sampler2D u_image_0, u_image_1, u_image_2, u_image_3;

vec3 layer_change(sampler2D image, vec4 layer, vec2 offset) {
    return texture(image, v_local.xz * layer.w + offset).rgb * layer.rgb - 1.0;
}

// The baked colour has each texture's mean, so a texture adds only how it differs from that.
vec3 layers_change(vec2 node_uv) {
    vec4 shares = texture(u_metal_map, node_uv);
    vec3 sum = layer_change(u_image_0, u_material[4], u_material[8].xy) * shares.x;
#if HAS_TWO_TEXTURES
    sum += layer_change(u_image_1, u_material[5], u_material[8].zw) * shares.y;
#endif
#if HAS_FOUR_TEXTURES
    sum += layer_change(u_image_2, u_material[6], u_material[9].xy) * shares.z;
    sum += layer_change(u_image_3, u_material[7], u_material[9].zw) * shares.w;
#endif
    return sum;
}
#endif

#if HAS_DETAIL
vec3 detail_change() {
    // Height shifts it too, so that it is not drawn out down a cliff.
    vec2 uv = (v_local.xz + v_local.y * vec2(0.6, 0.45)) * u_material[2].x + u_material[2].yz;
    float nearness = saturate(2.0 - 2.0 * length(v_position) * u_material[2].w);
    return (texture(u_occlusion_map, uv).rgb * u_material[3].rgb - 1.0) * (u_material[1].w * nearness);
}
#endif

#if LIT
// Without normals, `sunshine` is how much of the sun's light the ground catches.
vec3 shade(vec3 color, float sunshine, vec2 node_uv) {
    vec3 face = safe_normalize(cross(dFdx(v_position), dFdy(v_position)));
    float visible = 1.0;
#if SHADOW
    visible = sun_visibility(v_position, face);
#endif
#if IS_PRELIT
    surface point = surface(face, face, color, vec3(0), 1.0, 1.0);
    vec3 light = color * mix(0.4, 1.0, max(visible, saturate(1.0 - 4.0 * dot(face, frame.to_sun.xyz))));
#elif !HAS_NORMALS
    surface point = surface(face, face, color, vec3(0), 1.0, 1.0);
    vec3 light = color * (frame.sun_light.rgb * (sunshine * visible) + ambient_light(0.85));
#else
    vec4 map = texture(u_normal_map, node_uv);
    surface point = surface(normalize(map.xyz - 0.5), face, color, vec3(0), 1.0, 1.0);
    vec3 sun = frame.sun_light.rgb * min(visible, map.w);
    vec3 light = under_light(point, frame.to_sun.xyz, sun) + under_sky(point);
#endif
#if LIGHTS
    light += under_lamps(point, v_position, face);
#endif
    return expose(light, vec3(0));
}
#endif

void main() {
    vec2 node_uv = v_local.xz * u_material[0].xy + u_material[0].zw;
    vec4 ground = ground_color(node_uv);
    vec3 color = ground.rgb * u_material[1].rgb;
#if HAS_SHARES
    color *= max(1.0 + layers_change(node_uv), 0.0);
#endif
#if HAS_DETAIL
    color *= max(1.0 + detail_change(), 0.0);
#endif
#if LIT
    color = shade(color, ground.a, node_uv);
#endif
#if FOG
    color = mix(color, v_fog.rgb, v_fog.a);
#endif
#if LIT && MULTISAMPLED
    color = dither(color, gl_FragCoord.xy);
#endif
    pixel = vec4(color, 1);
}

#endif
