// The backdrop, wherever nothing solid was drawn.
#ifdef VERTEX

out vec3 v_direction;

void main() {
    vec2 corner = screen_corner(gl_VertexID);
    v_direction = backdrop_direction(corner);
    gl_Position = vec4(corner, 1, 1);
}

#else

in vec3 v_direction;
out vec4 pixel;

void main() {
    vec3 direction = normalize(v_direction);
    float disc = smoothstep(0.99965, 0.99985, dot(direction, frame.to_sun.xyz));
    disc *= saturate(direction.y * 200.0 + 1.0) * frame.eye.w;
    vec3 color = sky_color(direction) + frame.sun_light.rgb * (3.0 * disc * frame.sky_horizon.w);
#if FOG
    // Fog of its own colour lies on the horizon, so that far things vanish into it.
    float clear = smoothstep(0.05, 0.7, direction.y);
    color = mix(color, frame.fog_color.rgb * frame.sky_horizon.w, frame.fog_color.a * (1.0 - clear));
#endif
    // Noise of under one step of 8-bit sRGB hides the bands in a slow gradient.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    pixel = vec4(color + sqrt(max(color, 0.0)) * (noise * 0.006), 1);
}

#endif
