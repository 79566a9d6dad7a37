// Copies the scene into a plain target, as sRGB bytes.
#ifdef VERTEX

void main() {
    gl_Position = vec4(screen_corner(gl_VertexID), 0, 1);
}

#else

uniform sampler2D u_base_map;
out vec4 pixel;

void main() {
    vec3 color = texelFetch(u_base_map, ivec2(gl_FragCoord.xy), 0).rgb;
    vec3 curve = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
    pixel = vec4(mix(color * 12.92, curve, step(0.0031308, color)), 1);
}

#endif
