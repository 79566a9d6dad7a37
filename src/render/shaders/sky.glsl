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
    float hidden = frame.fog_color.a * (1.0 - smoothstep(0.05, 0.7, direction.y));
    color = mix(color, frame.fog_color.rgb * frame.sky_horizon.w, hidden);
#endif
    pixel = vec4(dither(color, gl_FragCoord.xy), 1);
}

#endif
