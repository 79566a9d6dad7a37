// Runs a rainbow through the letters.
vec4 effect(vec2 uv, vec4 color) {
    vec3 rainbow = 0.7 + 0.3 * cos(position.x / 45.0 - time * 3.0 + vec3(0.0, 2.1, 4.2));
    return image(uv) * color * vec4(rainbow, 1.0);
}
