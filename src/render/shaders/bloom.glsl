// One step down or up the pyramid of the bloom: the average of four filtered reads. It also enlarges
// beams.
// u_material[0]: how far they are from the middle; the brightness that is taken off; the alpha.
// Where that is below 0, the colour is added as it is.
#ifdef FRAGMENT

vec3 excess(float x, float y) {
    vec3 color = textureLod(u_base_map, v_uv + u_material[0].xy * vec2(x, y), 0.0).rgb;
    float peak = max(max(color.r, color.g), max(color.b, 1e-6));
    return color * (clamp(peak - u_material[0].z, 0.0, 100.0) / peak);
}

void main() {
    vec3 sum = excess(-1.0, -1.0) + excess(1.0, -1.0) + excess(-1.0, 1.0) + excess(1.0, 1.0);
    pixel = vec4(sum * 0.25 * abs(u_material[0].w), max(u_material[0].w, 0.0));
}

#endif
