// Any texture as an opaque picture, for the frame debugger.
#ifdef VERTEX

out vec2 v_uv;

void main() {
    v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(v_uv * 2.0 - 1.0, 0, 1);
}

#else

uniform sampler2D u_texture;
// Whether it reads as linear light, whether it has one channel, and whether it is upside down.
uniform vec3 u_view;
in vec2 v_uv;
out vec4 pixel;

void main() {
    vec4 texel = texture(u_texture, vec2(v_uv.x, mix(v_uv.y, 1.0 - v_uv.y, u_view.z)));
    vec3 color = clamp(mix(texel.rgb, texel.rrr, u_view.y), 0.0, 1.0);
    vec3 encoded = mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055,
                       step(0.0031308, color));
    pixel = vec4(mix(color, encoded, u_view.x), 1);
}

#endif
