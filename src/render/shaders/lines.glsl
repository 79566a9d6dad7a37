// Debug lines: each is a quad that is as wide on the screen at any distance.
uniform vec4 u_material; // the camera's position; w: multiplies alpha

#ifdef VERTEX

layout(location = 0) in vec3 a_from;
layout(location = 1) in vec3 a_to;
layout(location = 2) in vec4 a_color;
flat out vec4 v_color;

// Cuts the line off at the near plane, and lifts its end off any surface that it lies on.
vec4 project(vec3 end, vec3 other) {
    float near = frame.forward.w * 1.01;
    float depth = dot(end, frame.forward.xyz), other_depth = dot(other, frame.forward.xyz);
    if (depth < near && other_depth > near)
        end = mix(end, other, (near - depth) / (other_depth - depth));
    end += 0.003 * (frame.eye.xyz * max(depth, 0.0) - end * frame.eye.w);
    return u_to_clip * vec4(end, 1);
}

void main() {
    vec3 from = a_from - u_material.xyz, to = a_to - u_material.xyz;
    vec4 start = project(from, to), end = project(to, from);
    vec2 in_pixels = (end.xy / end.w - start.xy / start.w) * frame.screen.xy;
    vec2 along = safe_normalize(vec3(in_pixels, 0)).xy;
    vec2 corner = vec2(gl_VertexID >> 1, gl_VertexID & 1) * 2.0 - 1.0;
    gl_Position = corner.x < 0.0 ? start : end;
    gl_Position.xy += (along * corner.x + vec2(-along.y, along.x) * corner.y) * frame.screen.z /
                      frame.screen.xy * gl_Position.w;

    vec3 srgb = max(a_color.rgb, 0.0);
    vec3 color = mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
    v_color = vec4(color, 1) * a_color.a * u_material.w;
}

#else

flat in vec4 v_color;
out vec4 pixel;

void main() {
    pixel = v_color;
}

#endif
