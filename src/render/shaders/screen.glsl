// The start of a pass that covers its viewport with one triangle.
uniform vec4 u_material[4];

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

#endif
