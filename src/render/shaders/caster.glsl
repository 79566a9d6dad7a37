// A shadow caster writes only depth.
#ifdef FRAGMENT

void main() {
#if MASK || BLEND
    float needed = 0.0;
#if BLEND && SOFT_SHADOW
    // What is see-through covers part of each 2 x 2 block, which the filter evens out.
    ivec2 texel = ivec2(gl_FragCoord.xy) & 1;
    needed = (float(2 * (texel.x ^ texel.y) + texel.y) + 0.5) / 4.0;
#elif BLEND
    needed = 0.5;
#endif
    if (base_color().a < needed)
        discard;
#endif
}

#endif
