// One step of the wave equation, or with BLEND a dent that is added to it. A texel holds a height
// and its change in the last step, in centimetres, which suits half floats.
#ifdef FRAGMENT

#if BLEND
// u_material: the middle and the radius in cells, and the depth in metres.
void main() {
    float q = 2.0 * square(distance(gl_FragCoord.xy, u_material[0].xy) / u_material[0].z);
    // A hollow inside a ridge inside a hollow, which neither add water nor take it away.
    pixel = vec4(-100.0 * u_material[0].w * (1.0 - 2.0 * q + 0.5 * q * q) * exp(-q), 0, 0, 0);
}
#else
// The sum of the four cells that are some way from this one. Past an edge they are mirrored.
vec2 around(int way) {
    ivec2 cell = ivec2(gl_FragCoord.xy), last = textureSize(u_base_map, 0) - 1;
    ivec2 low = max(cell - way, way - 1 - cell), high = min(cell + way, 2 * last + 1 - cell - way);
    return texelFetch(u_base_map, ivec2(low.x, cell.y), 0).rg +
           texelFetch(u_base_map, ivec2(high.x, cell.y), 0).rg +
           texelFetch(u_base_map, ivec2(cell.x, low.y), 0).rg +
           texelFetch(u_base_map, ivec2(cell.x, high.y), 0).rg;
}

// u_material: the square of the cells that a wave crosses, what is left after damping, the
// viscosity, and whether waves are soaked up at the edges and not thrown back.
void main() {
    vec2 state = texelFetch(u_base_map, ivec2(gl_FragCoord.xy), 0).rg;
    // A Laplacian of the fourth order keeps narrow rings round, and up to speed.
    vec2 bend = (16.0 * around(1) - around(2) - 60.0 * state) / 12.0;
    float change = state.y + u_material[0].x * bend.x + u_material[0].z * bend.y;
    vec2 inward = min(v_uv, 1.0 - v_uv) * vec2(textureSize(u_base_map, 0)) / 16.0;
    float soaked = 0.15 * u_material[0].w * square(1.0 - saturate(min(inward.x, inward.y)));
    pixel = vec4(vec2(state.x + change, change) * (u_material[0].y - soaked), 0, 0);
}
#endif

#endif
