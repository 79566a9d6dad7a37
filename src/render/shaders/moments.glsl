// Turns a lamp's depth into its distance and the square of that. Unlike depth, distance is the same
// on both sides of an edge of the cube.
// u_material[0]: the near plane as a share of the range; the tangent of half the field of view; how
// many texels of depth, along each axis, are averaged into one: 1, 2 or 4.
#ifdef FRAGMENT

void main() {
    float near = u_material[0].x;
    int side = int(u_material[0].z);
    vec2 size = vec2(textureSize(u_base_map, 0)), sum = vec2(0);
    int i = 0;
    do {
        ivec2 texel = ivec2(gl_FragCoord.xy) * side + ivec2(i & (side - 1), i >> (side >> 1));
        float depth = near / (1.0 - texelFetch(u_base_map, texel, 0).r * (1.0 - near));
        vec2 spot = (vec2(texel) + 0.5) / size * 2.0 - 1.0;
        float warped = warp_distance(depth * length(vec3(spot * u_material[0].y, 1)));
        sum += vec2(warped, warped * warped);
    } while (++i < side * side);
    pixel = vec4(sum / float(side * side), 0, 1);
}

#endif
