// What every 3D shader knows of the frame. Positions count from the camera. Light is linear, and 1
// is a white surface on the screen.
layout(std140) uniform frame_block {
    vec4 eye;     // (0, 0, 0, 1), or with w = 0 the direction to an orthographic camera
    vec4 forward; // w: the near clip
    vec4 right;   // w: the tangent of half the backdrop's width
    vec4 up;      // w: the same for its height
    vec4 screen;  // width, height, the width of a line; w: 1 if colours may pass 1, to bloom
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
    vec4 lens;      // half the size of what is seen, at one metre in perspective; the far clip
    vec4 depth_row; // the row of the projection that gives depth
    vec4 origin;    // where the camera is in the world; w: the time
    vec4 cells;     // the grid of lamps: columns, rows, slices for each doubling of depth, 1 / start
    vec4 lamp_maps; // the number of slices, the size of a shadow map, the least variance, of an image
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

vec4 look_up(sampler2D table, int index) {
    uint place = uint(index), width = uint(TABLE_WIDTH);
    return texelFetch(table, ivec2(place % width, place / width), 0);
}

vec3 ambient_light(float height) {
    vec3 slope = frame.ambient[1].rgb + frame.ambient[2].rgb * height;
    return max(frame.ambient[0].rgb + slope * height, 0.0);
}

// Leaves colours alone up to a knee, then bends the brightest channel towards 1 and keeps the hue.
// What is far too bright fades to white. It is the Khronos PBR Neutral curve without its toe, which
// would crush night scenes.
vec3 tone_map(vec3 color) {
    const float knee = 0.76, room = 1.0 - knee;
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float mapped = 1.0 - room * room / (peak + room - knee);
    return mix(vec3(mapped), color * (mapped / peak), 1.0 / (0.15 * (peak - mapped) + 1.0));
}

// From light to what a target holds. For bloom, what tone mapping squeezed out is added back on top
// of it. What a surface emits counts threefold there, so that a glow of full strength blooms.
vec3 expose(vec3 reflected, vec3 emitted) {
    vec3 light = (reflected + emitted) * frame.sky_horizon.w;
    vec3 bright = light + emitted * (2.0 * frame.sky_horizon.w);
    float peak = max(max(bright.r, bright.g), max(bright.b, 2.0));
    return tone_map(light) + bright * (min(peak - 2.0, 30.0) / peak * frame.screen.w);
}

// Where a point is on the screen, from -1 to 1.
vec2 screen_spot(vec3 position) {
    float depth = mix(1.0, max(dot(position, frame.forward.xyz), 1e-6), frame.eye.w);
    return vec2(dot(position, frame.right.xyz), dot(position, frame.up.xyz)) /
           (frame.lens.xy * depth);
}

#if FOG
float fog_amount(vec3 position) {
    vec3 ray = mix(frame.forward.xyz * dot(position, frame.forward.xyz), position, frame.eye.w);
    return smoothstep(0.0, 1.0, (length(ray) - frame.fog.x) * frame.fog.y);
}

#ifdef FRAGMENT
vec3 fog_color() {
    vec2 spot = gl_FragCoord.xy / frame.screen.xy * 2.0 - 1.0;
    return mix(sky_color(normalize(backdrop_direction(spot))),
               frame.fog_color.rgb * frame.sky_horizon.w, frame.fog_color.a);
}
#endif
#endif

// What a lamp's shadow map holds for a share of its range. The curve makes far things seem farther
// apart, so less light bleeds through where shadows overlap.
float warp_distance(float share) {
    return exp2(6.0 * min(share, 1.0) - 3.0);
}
