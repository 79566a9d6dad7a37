// Ripples. On a sprite, image(uv) is its pixels.

uniform float wind;

vec4 effect(vec2 uv, vec4 color) {
    // The sprite is upside down, so uv.y is 1 at the far shore.
    float nearness = 1.0 - uv.y;
    float wave = sin(30.0 / (nearness + 0.2) + time * 2.0 + 1.5 * sin(uv.x * 14.0 + nearness * 30.0));
    vec4 mirrored = image(uv + vec2(0.006, 0.012) * wave * wind * (nearness + 0.1));
    return mirrored * color * vec4(vec3(1.0 + 0.05 * wave * wind), 1.0);
}
