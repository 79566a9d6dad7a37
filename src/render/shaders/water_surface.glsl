// The surface of water, from above or below. With BASE_MAP, that is the scene's reflection.
// With GRID it is a mesh of heights, whose stains and foam lie over the same material.
#ifdef VERTEX

out vec3 v_position;

void main() {
    v_position = WATER_CENTER;
#if GRID
    ivec2 size = textureSize(u_ripples, 0);
    ivec2 vertex = ivec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) - 1;
    ivec2 texel = clamp(vertex, ivec2(0), size - 1);
    vec2 place = RIPPLE_CORNER + (vec2(texel) + 0.5) * RIPPLE_CELL + vec2(vertex - texel) * 1e9;
    place = clamp(place, -WATER_HALF_SIZE, WATER_HALF_SIZE);
    v_position.y += texelFetch(u_ripples, texel, 0).x;
#else
    vec2 place = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * WATER_HALF_SIZE;
#endif
    v_position.xz += from_water_axes(place);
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
#if GRID
    // Behind the side of a wave there may be something higher.
    float depth = scene_depth(uv), gap = depth - dot(v_position, frame.forward.xyz);
    return max((v_position.y - start.y - ray.y * depth) * WATER_SIDE,
               min(gap, abs(v_position.y - WATER_CENTER.y)));
#else
    return (WATER_CENTER.y - start.y - ray.y * scene_depth(uv)) * WATER_SIDE;
#endif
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

#if GRID
uniform sampler2D u_metal_map; // the stains
// The number of spouts, the glow of stains, whether there are any, and whether the grid is open.
uniform vec4 u_grid;
// For each spout its place, radius and height; then its speed and progress.
uniform vec4 u_spouts[32];

// Its linear colour, and its strength. On an open grid it fades towards the edges.
vec4 stain_at(vec2 place) {
    vec2 uv = (place - RIPPLE_CORNER) * RIPPLE_SCALE, gap = min(uv, 1.0 - uv);
    vec4 stain = textureLod(u_metal_map, uv, 0.0) * u_grid.z;
    vec3 color = stain.rgb / max(stain.a, 1e-3);
    float rim = max(saturate(min(gap.x, gap.y) * 12.0), 1.0 - u_grid.w);
    return vec4(color * color * (0.75 + 0.25 * color), stain.a * rim);
}

// Streaks run up a geyser, and wind into a vortex. Their numbers are whole, so they have no seam.
float spout_foam(vec2 place, float height) {
    float foam = 0.0, time = frame.origin.w;
    for (int i = 0; i < int(u_grid.x); i++) {
        vec4 shape = u_spouts[2 * i], motion = u_spouts[2 * i + 1];
        vec2 offset = (place - shape.xy) / shape.z;
        float away = length(offset);
        if (away > 2.6)
            continue;
        float angle = atan(offset.y, offset.x + 1e-6), run = time * motion.x / shape.z, white;
        if (shape.w > 0.0) {
            float along = height / shape.z - run + away * 3.0;
            float streaks = sin(angle * 9.0 + 1.5 * sin(along * 1.7 + angle * 2.0)) +
                            sin(angle * 14.0 + along * 1.1) + sin(along * 4.3 + angle * 5.0) * 0.6;
            white = smoothstep(-0.3, 1.0, 1.55 - away * 0.85 + streaks * 0.2);
        } else {
            angle += run * 1.5 - sign(motion.x) * 4.5 * sqrt(away);
            float streaks = sin(angle * 3.0) + 0.7 * sin(angle * 8.0 + away * 9.0) +
                            0.45 * sin(angle * 19.0 - away * 31.0);
            white = smoothstep(0.4, 1.9, streaks) * saturate(1.1 - away) * saturate(away * 6.0);
        }
        foam = max(foam, white * saturate(motion.y * 2.0));
    }
    return foam;
}
#endif

void main() {
    vec2 uv = gl_FragCoord.xy / frame.screen.xy, place = wave_place(v_position);
    float blur = length(fwidth(v_position.xz));
    vec2 own_place = to_water_axes(v_position - WATER_CENTER).xz;
    vec2 ripple = from_water_axes(ripples_at(own_place).xy);
    // Faint rings still show, and steep ones stay smooth.
#if GRID
    ripple *= 1.0 + 3.0 / (1.0 + 7.0 * length(ripple));
#else
    ripple *= 5.0 / (1.0 + 7.0 * length(ripple));
#endif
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
#if GRID
    float height = v_position.y - WATER_CENTER.y;
    foam = max(foam, spout_foam(own_place, height) * 0.9);
    // Only the normal may be as steep as a geyser's side.
    slope /= max(length(slope) * 1.5, 1.0);
    ripple /= max(length(ripple) * 1.5, 1.0);
#endif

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
    vec3 through = refracted(uv, slope, thickness);
#if GRID
    // The murk was drawn for a level surface, and knows nothing of what stands above or below it.
    float path = min(abs(height) * 2.0, max(thickness, 0.0) * 4.0) * saturate(WATER_SIDE);
    through = mix(deep_color(max(-height, 0.0) * 2.0), through * exp2(WATER_TINT * path),
                  exp2(WATER_CLARITY * path));
    vec4 stain = stain_at(own_place);
    vec3 daylight = ambient_light(1.0) + sun * (0.7 * saturate(frame.to_sun.y));
    stain.rgb *= max(1.0 - dot(slope, frame.to_sun.xz + frame.forward.xz), 0.3);
    through = mix(through, expose(stain.rgb * daylight, stain.rgb * u_grid.y),
                  stain.a * (2.0 - stain.a));
#endif
    through *= 1.0 - dot(ripple, frame.to_sun.xz) * 0.7 * saturate(sun.g);
    murk near = murk_to(v_position);
#if GRID
    // The sides of a vortex are below the level, but seen through air.
    if (WATER_SIDE > 0.0 && height < 0.0)
        near = murk(vec3(1), vec3(0));
#endif
    vec3 color = through * ((1.0 - mirrored) * (1.0 - foam)) +
                 (mirror * mirrored + expose(light, vec3(0))) * near.passed + near.added * mirrored;
#if FOG
    color = mix(color, fog_color(), fog_amount(v_position) * saturate(WATER_SIDE));
#endif
    pixel = vec4(color, 1);
}

#endif
