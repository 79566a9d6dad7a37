// Paints the atlas of built-in sprites, in the order of `reel_effect_sprite`. A texel holds a
// brightness, the X and Y of a normal, and an opacity. A sprite is from -1 to 1, with Y up.
#ifdef FRAGMENT

const vec2 cells = vec2(8, 4);

vec2 random(vec2 place) {
    uvec2 bits = uvec2(ivec2(place) + 4096);
    uint mixed = (bits.x * 0x9e3779b9u) ^ (bits.y * 0x85ebca6bu);
    mixed = (mixed ^ (mixed >> 15)) * 0x2c1b3c6du;
    mixed = (mixed ^ (mixed >> 12)) * 0x297a2d39u;
    return vec2(mixed >> 16, (mixed ^ (mixed >> 15)) & 0xffffu) / 65535.0;
}

float noise(vec2 place) {
    vec2 corner = floor(place), part = smoothstep(0.0, 1.0, place - corner);
    return mix(mix(random(corner).x, random(corner + vec2(1, 0)).x, part.x),
               mix(random(corner + vec2(0, 1)).x, random(corner + 1.0).x, part.x), part.y);
}

float clouds(vec2 place) {
    return noise(place) * 0.52 + noise(place * 2.1 + 7.0) * 0.27 +
           noise(place * 4.3 + 3.0) * 0.14 + noise(place * 8.9) * 0.07;
}

// The distance to the nearest of some scattered points.
float scattered(vec2 place) {
    float nearest = 2.0;
    for (int i = 0; i < 9; i++) {
        vec2 corner = floor(place) + vec2(i % 3 - 1, i / 3 - 1);
        nearest = min(nearest, distance(place, corner + random(corner)));
    }
    return nearest;
}

// 1 inside an edge and 0 outside it, over about a texel.
float inside(float beyond) {
    return smoothstep(0.02, -0.02, beyond);
}

// What all the shapes are made from.
struct makings {
    vec2 at;
    float radius, cloud, grain, rays, lumps, drops;
};

// Each shape gives its brightness, its height and its opacity.

vec3 plain_shape(int sprite, makings m) {
    float dome = sqrt(saturate(1.0 - square(m.radius / 0.9)));
    if (sprite == 0)
        return vec3(1, 0, exp(-3.5 * square(m.radius)) * smoothstep(1.0, 0.55, m.radius));
    if (sprite == 1)
        return vec3(1, dome * 0.5, smoothstep(0.92, 0.76, m.radius));
    if (sprite == 2)
        return vec3(1, 0,
                    square(smoothstep(0.5, 0.86, m.radius)) * smoothstep(0.96, 0.86, m.radius));
    if (sprite == 3) {
        float glint = smoothstep(0.3, 0.1, distance(m.at, vec2(-0.3, 0.38)));
        return vec3(1, dome * 0.5, max(0.08 + square(1.0 - dome), glint) * inside(m.radius - 0.88));
    }
    return vec3(1, 0, inside(max(abs(m.at.x), abs(m.at.y)) - 0.95));
}

vec3 mark_shape(int sprite, makings m) {
    if (sprite == 5) {
        float hole = inside(m.radius - 0.2 - 0.06 * m.grain);
        float crater = inside(m.radius - 0.27 - 0.36 * m.rays);
        float soot = smoothstep(0.95, 0.2, m.radius + 0.3 * (m.grain - 0.5)) * 0.75;
        float chipped = (0.1 + 0.5 * m.grain) * smoothstep(0.15, 0.55, m.radius);
        return vec3(mix(0.02, chipped, crater * (1.0 - hole)), crater * (m.radius - 0.6) * 0.6,
                    max(crater, soot));
    }
    if (sprite == 6) {
        float reach = m.radius * (1.45 - 0.75 * m.rays) + 0.45 * (m.grain - 0.5);
        return vec3(0.008 + 0.03 * m.grain * m.grain, m.grain * 0.06,
                    smoothstep(0.95, 0.25, reach) * smoothstep(1.0, 0.8, m.radius) * 0.97);
    }
    float blob = m.radius - 0.22 - 0.2 * m.rays - 0.3 * m.cloud - 0.25 * m.lumps * m.lumps;
    float edge = min(blob, (m.drops - 0.62 * (0.98 - m.radius)) * 0.2);
    return vec3(1, smoothstep(0.0, -0.08, edge) * 0.025, inside(edge + 0.015));
}

vec3 flame_shape(makings m, float form) {
    float height = m.at.y * 0.5 + 0.5;
    float sway = clouds(m.at * vec2(1.5, 1.4) + form * 13.0) - 0.5;
    float across = m.at.x + sway * height * 1.3;
    float width = 1.55 * sqrt(height) * (1.0 - height * 0.9) + 0.01;
    float body = saturate(1.0 - square(across / width));
    float streaks = clouds(vec2(across * 3.6, height * 2.2) + form * 5.0);
    float density = body * (1.25 - height * 0.5) - streaks * (0.25 + 0.6 * height);
    density *= smoothstep(0.02, 0.22, height) * smoothstep(0.98, 0.8, height);
    return vec3(0.55 + 0.45 * saturate(density), 0, smoothstep(0.0, 0.9, density));
}

vec3 chip_shape(makings m, float form) {
    float edge = -1.0;
    for (int i = 0; i < 5; i++) {
        vec2 chance = random(vec2(i, form));
        float angle = (float(i) + chance.x * 0.55) * 1.2566;
        edge = max(edge, dot(m.at, vec2(cos(angle), sin(angle))) - 0.32 - 0.28 * chance.y);
    }
    return vec3(0.7 + 0.3 * m.grain, -edge * 0.7, inside(edge) * inside(m.radius - 0.95));
}

vec3 varied_shape(int sprite, makings m, float form) {
    float rim = smoothstep(1.0, 0.7, m.radius), dome = 1.0 - square(m.radius);
    if (sprite == 0) {
        float density = dome * 1.1 - 0.62 + 0.45 * m.lumps + 0.5 * (m.cloud - 0.5);
        return vec3(0.38 + 0.42 * m.lumps + 0.36 * m.grain, dome * 0.4 + m.lumps * 0.17,
                    smoothstep(-0.15, 0.85, density) * rim);
    }
    if (sprite == 1)
        return flame_shape(m, form);
    if (sprite == 2) {
        float spike = pow(saturate(1.0 - m.radius / (0.25 + 0.95 * m.rays * m.rays)), 1.6);
        return vec3(1, 0, saturate(spike + exp(-14.0 * square(m.radius))) * rim);
    }
    if (sprite == 3)
        return chip_shape(m, form);
    if (sprite == 4) {
        float density = dome * (0.25 + m.cloud * 1.1);
        float specks = smoothstep(0.08, -0.1, m.drops - density * 0.5);
        return vec3(1, dome * 0.3,
                    max(specks * (0.4 + 0.6 * density), square(density) * 0.9) * rim);
    }
    return vec3(0.8 + 0.2 * m.grain, dome * 0.3,
                smoothstep(0.15, 0.85, dome * (m.cloud + 0.3 * m.grain)) * rim);
}

void main() {
    vec2 corner = floor(v_uv * cells), at = fract(v_uv * cells) * 2.0 - 1.0;
    int cell = int(corner.x + corner.y * cells.x);
    vec2 seed = vec2(cell * 17, cell * 5);
    makings m = makings(at, length(at), clouds(at * 1.9 + seed), clouds(at * 5.5 - seed),
                        noise(normalize(at) * 3.4 + seed), 0.0, scattered(at * 7.0 + seed));
    vec2 bent = at + 0.22 * (vec2(m.cloud, m.grain) - 0.5);
    m.lumps = 1.0 - square(scattered(bent * 2.3 + seed)) -
              0.3 * square(scattered(bent * 5.3 - seed));
    vec3 shape = cell < 5   ? plain_shape(cell, m)
                 : cell < 8 ? mark_shape(cell, m)
                            : varied_shape((cell - 8) / 4, m, float(cell));
    vec2 slope = vec2(dFdx(shape.y), dFdy(shape.y)) / dFdx(at.x);
    pixel = vec4(shape.x, normalize(vec3(-slope, 1)).xy * 0.5 + 0.5, shape.z);
}

#endif
