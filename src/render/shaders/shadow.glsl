// How much of the sun reaches a point.
#if SHADOW

uniform sampler2DShadow u_shadow_map;

float compare(vec2 texel, float depth) {
    return textureLod(u_shadow_map, vec3(texel * frame.shadow.xy, depth), 0.0);
}

// A tent over 4 x 4 or 6 x 6 texels, read two by two: each read lands between its texels where the
// hardware's filter gives them their shares.
float filtered(vec3 place) {
#if SOFT_SHADOW
    vec2 corner = floor(place.xy + 0.5), slide = place.xy + 0.5 - corner;
    corner -= 0.5;
#if SOFTER_SHADOW
    const int taps = 3;
    vec2 shares[3] = vec2[](4.0 - 3.0 * slide, vec2(7), 1.0 + 3.0 * slide);
    vec2 offsets[3] = vec2[]((3.0 - 2.0 * slide) / shares[0] - 2.0, (3.0 + slide) / 7.0,
                             slide / shares[2] + 2.0);
    const float total = 144.0;
#else
    const int taps = 2;
    vec2 shares[2] = vec2[](3.0 - 2.0 * slide, 1.0 + 2.0 * slide);
    vec2 offsets[2] = vec2[]((2.0 - slide) / shares[0] - 1.0, slide / shares[1] + 1.0);
    const float total = 16.0;
#endif
    float sum = 0.0;
    for (int y = 0; y < taps; y++)
        for (int x = 0; x < taps; x++)
            sum += shares[x].x * shares[y].y *
                   compare(corner + vec2(offsets[x].x, offsets[y].y), place.z);
    return sum / total;
#else
    return compare(place.xy, place.z);
#endif
}

// The point steps off its surface until the filter no longer reaches into it.
float in_cascade(int cascade, vec3 position, vec3 step_off) {
    const float reach = 0.7 + 1.0 * float(SOFT_SHADOW) + 1.1 * float(SOFTER_SHADOW);
    vec4 scale = frame.cascade_scales[cascade];
    position += (step_off * reach + frame.to_sun.xyz * 0.5) * scale.w;
    vec3 along_axes = vec3(dot(position, frame.shadow_axes[0].xyz),
                           dot(position, frame.shadow_axes[1].xyz),
                           dot(position, frame.shadow_axes[2].xyz));
    return filtered(along_axes * scale.xyz + frame.cascade_offsets[cascade].xyz);
}

float sun_visibility(vec3 position, vec3 normal) {
    float depth = min(dot(position, frame.forward.xyz), frame.shadow.w);
    float facing = dot(normal, frame.to_sun.xyz);
    vec3 step_off = normal * sqrt(saturate(1.0 - facing * facing));
    int cascade = int(dot(vec4(greaterThan(vec4(depth), frame.cascade_ends)), vec4(1)));
#if SOFTER_SHADOW
    float start = frame.cascade_fades[cascade], end = frame.cascade_ends[cascade];
    float next = end < frame.shadow.w ? saturate((depth - start) / (end - start)) : 0.0;
    float visible = 0.0;
    int i = 0;
    do {
        visible += in_cascade(cascade + i, position, step_off) * (i == 0 ? 1.0 - next : next);
    } while (++i < (next > 0.0 ? 2 : 1));
#else
    float visible = in_cascade(cascade, position, step_off);
#endif
    float faded = saturate((depth - frame.shadow.z) / (frame.shadow.w - frame.shadow.z));
    return mix(visible, 1.0, faded);
}

#endif
