// What every 3D shader knows of the frame. Positions count from the camera. Light is linear, and 1
// is a white surface on the screen.
layout(std140) uniform frame_block {
    vec4 eye;     // (0, 0, 0, 1), or with w = 0 the direction to an orthographic camera
    vec4 forward; // w: the near clip
    vec4 right;   // w: the tangent of half the backdrop's width
    vec4 up;      // w: the same for its height
    vec4 screen;  // width, height, the width of a line, the number of lights
    vec4 to_sun;
    vec4 sun_light;
    vec4 sky_top;     // w: how strongly the sky lights the scene
    vec4 sky_horizon; // w: the exposure
    vec4 sky_ground;
    vec4 ambient[3]; // a quadratic in the height of a normal
    vec4 fog_color;  // w: how much it replaces the sky's colour
    vec4 fog;        // where it starts, and 1 / its depth
    vec4 shadow_axes[3];
    vec4 shadow;             // the size of a texel; the depths over which shadows fade out
    vec4 cascade_fades;      // the depth at which each starts to give way
    vec4 cascade_ends;       // and at which it has
    vec4 cascade_scales[4];  // from the sun's axes to texels and depth; w: a texel in metres
    vec4 cascade_offsets[4];
    // For each: its position, or with w = 0 the way to it; its light and 1 / range^2; its cone.
    vec4 lights[3 * MAX_LIGHTS];
} frame;

uniform mat4 u_to_clip;

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

float square(float value) {
    return value * value;
}

vec3 safe_normalize(vec3 direction) {
    return direction * inversesqrt(max(dot(direction, direction), 1e-36));
}

// Noise of under one step of 8-bit sRGB hides the bands in a slow gradient.
vec3 dither(vec3 color, vec2 spot) {
    float noise = fract(dot(spot, vec2(0.7548777, 0.5698403))) - 0.5;
    return color + sqrt(max(color, 0.0)) * (noise * 0.007);
}

// The corners of one triangle that covers the screen.
vec2 screen_corner(int vertex) {
    return vec2(vertex & 1, vertex >> 1) * 4.0 - 1.0;
}

// The ground is seen through a deep haze, so that a camera that looks down has a gentle backdrop.
vec3 sky_gradient(float height) {
    float haze = square(1.0 - abs(height));
    return height > 0.0 ? mix(frame.sky_top.rgb, frame.sky_horizon.rgb, haze * haze)
                        : mix(frame.sky_ground.rgb, frame.sky_horizon.rgb, haze);
}

// The sky as the screen shows it, without the sun's disc.
vec3 sky_color(vec3 direction) {
    float away = 1.0 - dot(direction, frame.to_sun.xyz);
    float halo = 0.3 / square(1.0 + 14.0 * away) * saturate(1.0 - 2.0 * away);
    vec3 sky = sky_gradient(direction.y);
    sky += (1.0 - sky) * min(frame.sun_light.rgb * halo, 1.0);
    return sky * frame.sky_horizon.w;
}

// Where the backdrop looks at a spot of the screen, from -1 to 1. It is not of length 1.
vec3 backdrop_direction(vec2 spot) {
    return frame.forward.xyz + frame.right.xyz * (frame.right.w * spot.x) +
           frame.up.xyz * (frame.up.w * spot.y);
}
