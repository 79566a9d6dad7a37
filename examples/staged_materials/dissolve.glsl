void surface(inout Surface s) {
    float left = texture(pattern, s.uv * vec2(2, 1)).r - amount;
    s.color.a = step(0.0, left);
    s.glow += ember * 4.0 * (1.0 - smoothstep(0.0, 0.05, left));
}
