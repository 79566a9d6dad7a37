// The light of one lamp that the air scatters towards the camera.
// u_material[0]: where the lamp is; its range. 1: its axis; the cosine of its cone, or -1.
// 2: its index; how much the air scatters; the number of steps.
#ifdef FRAGMENT

// Narrows a span of a ray to what is inside the cone. `start` counts from the lamp.
vec2 within_cone(vec3 start, vec3 ray, vec2 span) {
    vec3 axis = u_material[1].xyz;
    float cosine2 = square(u_material[1].w), along = dot(ray, axis), height = dot(start, axis);
    float a = along * along - cosine2, b = along * height - cosine2 * dot(ray, start);
    float c = height * height - cosine2 * dot(start, start);
    a = abs(a) < 1e-6 ? 1e-6 : a;
    float root = sqrt(max(b * b - a * c, 0.0)) / abs(a);
    vec2 hits = vec2(-b / a - root, -b / a + root);
    // A steep ray is inside one half of the double cone beyond each hit; any other, between them.
    if (a > 0.0)
        hits = along > 0.0 ? vec2(hits.y, span.y) : vec2(span.x, hits.x);
    return vec2(max(span.x, hits.x), min(span.y, hits.y));
}

void main() {
    vec3 eye, ray, to_light;
    pixel_ray(v_uv, eye, ray);
    float stretch = length(ray);
    ray /= stretch;
    vec3 start = eye - u_material[0].xyz;
    float nearest = -dot(start, ray), miss2 = max(dot(start, start) - nearest * nearest, 0.0);
    float reach = sqrt(max(square(u_material[0].w) - miss2, 0.0));
    vec2 span = vec2(max(nearest - reach, linear_depth(v_uv, 0.0) * stretch),
                     min(nearest + reach, scene_depth(v_uv) * stretch));
    if (u_material[1].w > 0.0)
        span = within_cone(start, ray, span);
    if (span.x >= span.y)
        discard;

    // A beam fades with distance and not its square, or it would be all glare at the lamp and
    // nothing beyond. The steps are spaced to match, so each carries the same weight.
    float miss = sqrt(miss2 + 0.25), steps = u_material[2].z;
    vec2 ends = asinh((span - nearest) / miss);
    float noise = fract(52.982919 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    vec3 sum = vec3(0);
    lamp_rows rows = read_lamp(int(u_material[2].x));
    float taken = noise;
    do {
        float along = miss * sinh(mix(ends.x, ends.y, taken / steps));
        vec3 point = eye + ray * (nearest + along);
        vec3 light = light_from(rows, point, vec3(0), to_light);
        sum += light * (miss2 + along * along);
    } while (++taken < steps);
    sum *= u_material[2].y * (ends.y - ends.x) / steps;
#if FOG
    sum *= 1.0 - fog_amount(eye + ray * span.x);
#endif
    pixel = vec4(tone_map(sum * frame.sky_horizon.w), 0);
}

#endif
