// Sprites in the 3D scene. Without BLEND it draws their solid pixels, and with it the others.
#ifdef VERTEX

layout(location = 0) in vec4 a_place;
layout(location = 1) in vec4 a_box;
layout(location = 2) in vec4 a_source;
layout(location = 3) in vec4 a_tint;
layout(location = 4) in vec4 a_glow;

out vec3 v_position;
out vec2 v_texel;
flat out vec4 v_tint, v_glow;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 offset = mix(a_box.xy, a_box.zw, corner) * a_place.w;
    v_position = a_place.xyz + frame.right.xyz * offset.x - frame.up.xyz * offset.y;
    v_texel = mix(a_source.xy, a_source.zw, corner);
    v_tint = a_tint;
    v_glow = vec4(a_glow.rgb, a_place.w);
    gl_Position = u_to_clip * vec4(v_position, 1);
}

#else

uniform sampler2D u_base_map, u_normal_map;

in vec3 v_position;
in vec2 v_texel;
flat in vec4 v_tint, v_glow; // w of the glow: the metres that a pixel covers

out vec4 pixel;

void main() {
    // A little sharper than the mipmaps would choose.
    vec4 color = texture(u_base_map, v_texel / vec2(textureSize(u_base_map, 0)), -0.5);
    float alpha = color.a * v_tint.a;
#if BLEND
    if (alpha >= 0.9 || alpha < 0.01)
        discard;
#else
    if (alpha < 0.9)
        discard;
    alpha = 1.0;
#endif
    // A depth has four steps to a pixel. The lift keeps what lies on the ground above it.
    const float lift = 2.0;
    vec2 bytes = texelFetch(u_normal_map, ivec2(v_texel), 0).rg * 255.0;
    float nearer = ((bytes.x * 256.0 + bytes.y - 32768.0) / 4.0 + lift) * v_glow.w;
    vec3 position = v_position + safe_normalize(frame.eye.xyz - v_position * frame.eye.w) * nearer;
    vec4 clip = u_to_clip * vec4(position, 1);
    gl_FragDepth = clamp(clip.z / max(clip.w, 1e-9) * 0.5 + 0.5, 0.0, 1.0);

    vec3 srgb = color.rgb / color.a;
    vec3 light = mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
    light = light * v_tint.rgb + v_glow.rgb * min(8.0 * dot(srgb, srgb), 1.0);
#if FOG
    light = mix(light, fog_color(), fog_amount(position));
#endif
    pixel = vec4(light, 1) * alpha;
}

#endif
