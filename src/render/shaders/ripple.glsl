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
// u_material: the square of the cells that a wave crosses, what is left after damping, the
// viscosity, and whether waves are soaked up at the edges and not thrown back.
void main() {
    vec2 corner = 0.5 / vec2(textureSize(u_base_map, 0)), other = corner * vec2(1, -1);
    vec2 state = texelFetch(u_base_map, ivec2(gl_FragCoord.xy), 0).rg;
    // Four filtered reads give a Laplacian over nine cells, which keeps rings round.
    vec2 bend = texture(u_base_map, v_uv + corner).rg + texture(u_base_map, v_uv - corner).rg +
                texture(u_base_map, v_uv + other).rg + texture(u_base_map, v_uv - other).rg -
                4.0 * state;
    float change = state.y + u_material[0].x * bend.x + u_material[0].z * bend.y;
    vec2 inward = min(v_uv, 1.0 - v_uv) / (corner * 32.0);
    float soaked = 0.15 * u_material[0].w * square(1.0 - saturate(min(inward.x, inward.y)));
    pixel = vec4(vec2(state.x + change, change) * (u_material[0].y - soaked), 0, 0);
}
#endif

#endif
