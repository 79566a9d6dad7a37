// Copies the scene into a plain target, as sRGB bytes.
#ifdef VERTEX

out vec2 v_uv;

void main() {
    vec2 corner = screen_corner(gl_VertexID);
    v_uv = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 0, 1);
}

#else

uniform sampler2D u_base_map;
in vec2 v_uv;
out vec4 pixel;

void main() {
    vec3 color = textureLod(u_base_map, v_uv, 0.0).rgb;
    vec3 curve = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
    pixel = vec4(mix(color * 12.92, curve, step(0.0031308, color)), 1);
}

#endif
