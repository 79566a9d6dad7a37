// glTF's metallic-roughness model, under the sun, the sky and punctual lights.
#if defined(FRAGMENT) && LIT

struct surface {
    vec3 normal, to_eye;
    vec3 diffuse, specular; // the colour of each, seen head on
    float roughness, occlusion;
};

#if SIMPLE_LIGHT
// A stage that only scatters.
vec3 under_light(surface point, vec3 to_light, vec3 light) {
    return light * point.diffuse * mix(saturate(dot(point.normal, to_light)), 0.7, u_stage[0].y);
}
#else
// GGX with a height-correlated Smith term. `light` is what a white surface facing it would show.
vec3 under_light(surface point, vec3 to_light, vec3 light) {
    vec3 halfway = safe_normalize(to_light + point.to_eye);
    float facing_light = saturate(dot(point.normal, to_light));
    float facing_eye = max(dot(point.normal, point.to_eye), 1e-3);
    float facing_halfway = saturate(dot(point.normal, halfway));
    float alpha = square(point.roughness), alpha2 = square(alpha);
    float spread = square(facing_halfway) * (alpha2 - 1.0) + 1.0;
    float masking = mix(2.0 * facing_light * facing_eye, facing_light + facing_eye, alpha);
    float grazing = 1.0 - saturate(dot(point.to_eye, halfway));
    vec3 fresnel = mix(point.specular, vec3(1), square(square(grazing)) * grazing);
    float gloss = 0.5 * alpha2 / (square(spread) * masking);
    return light * facing_light * mix(point.diffuse, vec3(gloss), fresnel);
}
#endif

#if LIGHTS
// `normal` is that of the mesh.
vec3 under_lamps(surface point, vec3 position, vec3 normal) {
    vec3 sum = vec3(0), to_light;
    ivec2 near = lamps_at(position);
    // A software rasteriser runs the body once more if the test is at the top.
    if (near.x < near.y) {
        do {
            vec3 light = lamp_light(lamp_index(near.x), position, normal, to_light);
            sum += under_light(point, to_light, light);
        } while (++near.x < near.y);
    }
    return sum;
}
#endif

// The sky in a mirror that blurs. The ground has no haze here: a reflection needs its horizon.
vec3 reflected_sky(float height, float roughness) {
    float above = smoothstep(-1.0, 1.0, height / (0.02 + 1.5 * square(roughness)));
    vec3 sharp = mix(frame.sky_ground.rgb, sky_gradient(max(height, 0.0)), above);
    return mix(sharp * frame.sky_top.w, ambient_light(height), smoothstep(0.07, 0.75, roughness));
}

vec3 under_sky(surface point) {
#if SIMPLE_LIGHT
    return ambient_light(point.normal.y * (1.0 - u_stage[0].y)) * point.diffuse * point.occlusion;
#else
    // Lazarov's fit to the share of an even surrounding that the surface reflects.
    float facing = saturate(dot(point.normal, point.to_eye));
    vec4 fit = point.roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
    float edge = min(fit.x * fit.x, exp2(-9.28 * facing)) * fit.x + fit.y;
    vec2 terms = vec2(-1.04, 1.04) * edge + fit.zw;
    // Light that bounces more than once between facets keeps rough metal from going dark.
    vec3 share = (point.specular * terms.x + terms.y) *
                 (1.0 + point.specular * (1.0 / (terms.x + terms.y) - 1.0));
    float height = 2.0 * facing * point.normal.y - point.to_eye.y;
    height = clamp(mix(height, point.normal.y, square(point.roughness)), -1.0, 1.0);
    vec3 scattered = ambient_light(point.normal.y) * point.diffuse;
    return mix(scattered, reflected_sky(height, point.roughness), share) * point.occlusion;
#endif
}

#endif
