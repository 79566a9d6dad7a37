// Turns a lamp's depth into its distance and the square of that. Unlike depth, distance is the same
// on both sides of an edge of the cube.
// u_material[0]: the near plane as a share of the range; the tangent of half the field of view.
#ifdef FRAGMENT

void main() {
    float near = u_material[0].x, stored = texelFetch(u_base_map, ivec2(gl_FragCoord.xy), 0).r;
    float depth = near / (1.0 - stored * (1.0 - near));
    float share = depth * length(vec3((v_uv * 2.0 - 1.0) * u_material[0].y, 1));
    float warped = warp_distance(share);
    pixel = vec4(warped, warped * warped, 0, 1);
}

#endif
