// Northern lights and stars. On a shape, uv runs from 0 to 1 across it.

float scatter(vec2 cell) {
    return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453);
}

vec3 curtain(vec2 uv, float phase) {
    float hem = 0.5 + 0.12 * sin(uv.x * 5.0 + phase) + 0.04 * sin(uv.x * 13.0 - phase * 1.7);
    float height = hem - uv.y;
    float rays = 0.8 + 0.2 * sin(uv.x * 150.0 + 5.0 * sin(uv.x * 23.0 + phase));
    float glow = smoothstep(-0.04, 0.02, height) * exp(-max(height, 0.0) * 7.0 / rays);
    return mix(vec3(0.1, 1.0, 0.55), vec3(0.8, 0.2, 1.0), smoothstep(0.0, 0.3, height)) * glow;
}

vec4 effect(vec2 uv, vec4 color) {
    vec2 cell = floor(position / 22.0);
    vec2 star = (cell + 0.1 + 0.8 * vec2(scatter(cell), scatter(cell + 7.0))) * 22.0;
    float shine = pow(scatter(cell + 3.0), 8.0) * max(1.5 - distance(position, star), 0.0);
    vec3 lights = 0.6 * curtain(uv, time * 0.3) + 0.3 * curtain(uv + 0.17, 2.0 - time * 0.2);
    return vec4(color.rgb + lights + shine, 1.0);
}
