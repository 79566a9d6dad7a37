// The surface of water, from above or below. With BASE_MAP, that is the scene's reflection.
#ifdef VERTEX

out vec3 v_position;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    v_position = WATER_CENTER;
    v_position.xz += from_water_axes(corner * WATER_HALF_SIZE);
    gl_Position = u_to_clip * vec4(v_position, 1);
}

#else

uniform sampler2D u_base_map;
in vec3 v_position;
out vec4 pixel;

const float INDEX_OF_REFRACTION = 1.33;

// A sum of ever shorter waves, each bent by those before it so that no pattern repeats. Those
// that are too short for a pixel are left out.
vec2 wave_slope(vec2 place, float blur) {
    vec2 slope = vec2(0), way = vec2(0.8, 0.6);
    float pitch = 6.2832 / WATER_WAVE_LENGTH;
    for (int i = 0; i < 8; i++) {
        float phase = dot(place, way) * pitch - frame.origin.w * sqrt(2.5 * pitch) + float(i * i);
        vec2 wave = way * cos(phase) * saturate(1.5 - blur * pitch * 0.6);
        slope += wave;
        place -= wave.yx * (0.8 / pitch);
        way = mat2(-0.737, 0.675, -0.675, -0.737) * way;
        pitch *= 1.33;
    }
    return slope * (WATER_WAVES * 0.4);
}

// The share of light that is reflected. From below, all of it is past the critical angle.
float fresnel(float facing) {
    if (WATER_SIDE < 0.0)
        facing = sqrt(saturate(1.0 - square(INDEX_OF_REFRACTION) * (1.0 - facing * facing)));
    float grazing = 1.0 - facing;
    return 0.02 + 0.98 * square(square(grazing)) * grazing;
}

// How far past the surface the solid thing at a spot is; 0 or less if it is on the near side.
float thickness_at(vec2 uv) {
    vec3 start, ray;
    pixel_ray(uv, start, ray);
    return (WATER_CENTER.y - start.y - ray.y * scene_depth(uv)) * WATER_SIDE;
}

// Whether all that a filtered read would mix is across the surface, and behind this point of it.
// A pixel that is partly covered has the colour of both things, and the depth of only one.
bool is_clear(vec2 uv, float depth) {
    vec2 texel = (1.0 + float(MULTISAMPLED)) / frame.screen.xy, other = texel * vec2(1, -1);
    float least = min(min(thickness_at(uv + texel), thickness_at(uv - texel)),
                      min(thickness_at(uv + other), thickness_at(uv - other)));
    return least > 0.0 && scene_depth(uv) > depth * 0.9 && uv == clamp(uv, 0.0, 1.0);
}

// From a step along the surface to one on the screen.
vec2 screen_shift(vec2 shift) {
    vec3 way = vec3(shift.x, 0, shift.y);
    return (screen_spot(v_position + way) - screen_spot(v_position)) * 0.5;
}

vec3 refracted(vec2 uv, vec2 slope, float thickness) {
    float depth = dot(v_position, frame.forward.xyz);
    vec2 shift = screen_shift(slope * (WATER_REFRACTION * 0.6 * clamp(thickness, 0.0, 1.2)));
    vec2 bent = uv + clamp(shift, -0.06, 0.06);
    return scene_color(is_clear(bent, depth) ? bent : uv);
}

vec3 reflected(vec2 uv, vec2 slope, vec3 bounce) {
#if BASE_MAP
    vec3 ahead = safe_normalize(frame.forward.xyz + frame.up.xyz);
    vec2 lean = vec2(dot(slope, frame.right.xz), dot(slope, ahead.xz));
    vec2 bent = uv + clamp(lean * vec2(0.1, 0.22) * WATER_SIDE, -0.045, 0.045);
    vec3 color = textureLod(u_base_map, vec2(1.0 - bent.x, bent.y), 0.0).rgb;
#else
    vec3 color =
        WATER_SIDE > 0.0 ? sky_color(vec3(bounce.x, abs(bounce.y), bounce.z)) : deep_color(0.5);
#endif
    // From below, waves that tilt it towards the depths darken it.
    return WATER_SIDE > 0.0 ? color : color * (1.0 + 2.0 * dot(slope, bounce.xz));
}

float foam_at(vec2 place, vec2 ripple, float thickness) {
    float shore = WATER_FOAM > 0.0 ? saturate(1.0 - thickness / WATER_FOAM) : 0.0;
    place = place * 14.0 + ripple * 8.0;
    place += 1.5 * sin(place.yx * 0.61 + frame.origin.w * 1.3);
    float lace = 0.5 + 0.25 * (sin(place.x) + sin(place.y + frame.origin.w));
    return smoothstep(0.0, 0.5, shore - 0.6 * lace) * 0.5 * saturate(WATER_SIDE);
}

void main() {
    vec2 uv = gl_FragCoord.xy / frame.screen.xy, place = wave_place(v_position);
    float blur = length(fwidth(v_position.xz));
    vec2 ripple = from_water_axes(ripples_at(to_water_axes(v_position - WATER_CENTER).xz).xy);
    // Faint rings still show, and steep ones stay smooth.
    ripple *= 5.0 / (1.0 + 7.0 * length(ripple));
    vec2 slope = wave_slope(place, blur) + ripple;
    vec3 normal = normalize(vec3(-slope.x, 1, -slope.y)) * WATER_SIDE;
    vec3 to_eye = safe_normalize(frame.eye.xyz - v_position * frame.eye.w);
    float thickness = thickness_at(uv);
#if MULTISAMPLED
    // The depth of a pixel that something in front partly covers may be that thing's.
    vec2 texel = 1.0 / frame.screen.xy, other = texel * vec2(1, -1);
    if (thickness <= 0.0)
        thickness = max(max(thickness_at(uv + texel), thickness_at(uv - texel)),
                        max(thickness_at(uv + other), thickness_at(uv - other)));
#endif
    float foam = foam_at(place, ripple, thickness);

    // Waves that are too small to see still spread the highlights.
    surface point = surface(normal, to_eye, vec3(foam), vec3(0.02),
                            0.11 + min(blur, 0.5) * saturate(WATER_WAVES * 8.0), 1.0);
    vec3 sun = frame.sun_light.rgb, flat_normal = vec3(0, WATER_SIDE, 0);
#if SHADOW
    sun *= sun_visibility(v_position, flat_normal);
#endif
    vec3 light = under_light(point, frame.to_sun.xyz, sun) + ambient_light(1.0) * foam;
#if LIGHTS
    point.diffuse += WATER_COLOR * (0.6 - 0.6 * exp2(WATER_CLARITY * 2.0 * max(thickness, 0.0)));
    light += under_lamps(point, v_position, flat_normal);
#endif

    float mirrored = fresnel(saturate(dot(normal, to_eye)));
    mirrored *= (thickness > 0.0 ? saturate(thickness * 30.0) : 1.0) * (1.0 - foam);
    vec3 mirror = reflected(uv, slope, reflect(-to_eye, normal));
    // The side of a ripple that faces the sun lets more of it in.
    vec3 through = refracted(uv, slope, thickness) *
                   (1.0 - dot(ripple, frame.to_sun.xz) * 0.7 * saturate(sun.g));
    murk near = murk_to(v_position);
    vec3 color = through * ((1.0 - mirrored) * (1.0 - foam)) +
                 (mirror * mirrored + expose(light, vec3(0))) * near.passed + near.added * mirrored;
#if FOG
    color = mix(color, fog_color(), fog_amount(v_position) * saturate(WATER_SIDE));
#endif
    pixel = vec4(color, 1);
}

#endif
