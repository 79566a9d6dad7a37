// The scene as `view_capture` last copied it. `uv` is from 0 to 1 over the view.
uniform sampler2D u_scene_color;
uniform sampler2D u_scene_depth;

// The points that a pixel shows are start + ray * depth, where depth counts along the camera's axis.
void pixel_ray(vec2 uv, out vec3 start, out vec3 ray) {
    vec2 spot = (uv * 2.0 - 1.0) * frame.lens.xy;
    vec3 across = frame.right.xyz * spot.x + frame.up.xyz * spot.y;
    start = across * (1.0 - frame.eye.w);
    ray = frame.forward.xyz + across * frame.eye.w;
}

// The depth in metres for a value of the depth buffer. It holds with a clip plane too.
float linear_depth(vec2 uv, float stored) {
    vec3 start, ray;
    pixel_ray(uv, start, ray);
    float z = stored * 2.0 - 1.0;
    float depth = (dot(frame.depth_row, vec4(start, 1)) - z * (1.0 - frame.eye.w)) /
                  (z * frame.eye.w - dot(frame.depth_row.xyz, ray));
    return stored < 1.0 ? depth : frame.lens.z;
}

float scene_depth(vec2 uv) {
    return linear_depth(uv, textureLod(u_scene_depth, uv, 0.0).r);
}

vec3 scene_color(vec2 uv) {
    return textureLod(u_scene_color, uv, 0.0).rgb;
}
