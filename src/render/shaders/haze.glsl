// Heat haze: a particle that shows what is behind it, shifted.
#ifdef FRAGMENT

void main() {
    vec2 lean, uv = gl_FragCoord.xy / frame.screen.xy;
    float strength = particle_texel(lean).a * v_color.a * soft_fade();
    float depth = dot(v_position, frame.forward.xyz);
    // It is a lens, with waves that climb through it.
    vec2 waves = sin(v_spot.yx * vec2(11, 9) + 2.0 * sin(v_spot.xy * 6.0) - frame.origin.w * 9.0);
    vec2 shift = (waves * 0.6 + v_spot.xy * 0.4) * (strength * v_kind.z);
    vec2 shifted = uv + shift / (2.0 * frame.lens.xy * mix(1.0, depth, frame.eye.w));
    if (scene_depth(shifted) < depth)
        discard;
    pixel = vec4(scene_color(shifted), 1) * saturate(strength * 8.0);
}

#endif
