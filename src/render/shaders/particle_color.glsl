// The colour of a particle. Alpha is premultiplied, and less the more additive it is.
#ifdef FRAGMENT

#if LIT
// Light goes through smoke, so the side that faces away is not dark.
float wrapped(vec3 normal, vec3 to_light) {
    return 0.52 + 0.45 * dot(normal, to_light);
}

vec3 gather_light(vec2 lean) {
    vec3 front = cross(v_right, v_up);
    front = dot(front, frame.eye.xyz - v_position * frame.eye.w) < 0.0 ? -front : front;
    vec3 normal = v_right * lean.x + v_up * lean.y + front * sqrt(saturate(1.0 - dot(lean, lean)));
    vec3 sun = frame.sun_light.rgb * wrapped(normal, frame.to_sun.xyz);
#if SHADOW
    sun *= sun_visibility(v_position, frame.to_sun.xyz);
#endif
    vec3 light = sun + ambient_light(normal.y * 0.7 + 0.2);
#if LIGHTS
    ivec2 near = lamps_at(v_position);
    for (int i = near.x; i < near.y; i++) {
        vec3 to_light, lamp = lamp_light(lamp_index(i), v_position, vec3(0), to_light);
        // A puff is thick: little of it is as near to a lamp inside it as its quad is.
        lamp /= 1.0 + 0.12 * max(max(lamp.r, lamp.g), lamp.b);
        light += lamp * wrapped(normal, to_light);
    }
#endif
    return light;
}
#endif

void main() {
    vec2 lean;
    vec4 texel = particle_texel(lean), color = texel * v_color;
    // The dark and thin parts of a glowing sprite are cooler: dimmer, and deeper in hue.
    float cool = v_kind.x < 0.0 ? saturate(1.6 - 1.3 * texel.r - 0.4 * texel.a) : 0.0;
    vec3 hue = v_color.rgb / max(max(v_color.r, v_color.g), max(v_color.b, 1e-6));
    color.rgb *= mix(vec3(1), hue * 0.4, cool * saturate(v_shine.x * 2.0));
    color.a *= soft_fade();
#if WATER
    if (u_material[1].x > 0.0 && !is_across_surface(v_position))
        discard;
#endif
    if (color.a < 0.002)
        discard;
    vec3 light = vec3(1);
#if LIT
    if (v_kind.y > 0.0)
        light = gather_light(lean);
#endif
    float cover = 1.0 - v_shine.y;
    color.rgb = expose(color.rgb * light, color.rgb * v_shine.x);
#if FOG
    color.rgb = mix(color.rgb, fog_color() * cover, fog_amount(v_position));
#endif
#if WATER
    murk water = murk_to(v_position);
    color.rgb = color.rgb * water.passed + water.added * cover;
#endif
    pixel = vec4(color.rgb, cover) * color.a;
}

#endif
