// A spinning glass sphere, with liquid in it up to `level`.
uniform float level;
uniform float spin;
uniform float slosh;

vec4 effect(vec2 uv, vec4 color) {
    vec2 spot = (uv * 2.0 - 1.0) * vec2(1.04, -1.04);
    float away = length(spot), edge = fwidth(away);
    vec3 normal = vec3(spot, sqrt(max(1.0 - away * away, 0.0)));

    // The liquid's surface is an oval, because it is seen from a little above.
    float height = level * 2.1 - 1.05 + slosh * spot.x + 0.03 * sin(spot.x * 5.0 + time * 4.0);
    float oval = 0.18 * sqrt(max(1.0 - height * height - spot.x * spot.x, 0.0));
    float wet = smoothstep(edge, -edge, spot.y - height - oval);
    float top = smoothstep(-edge, edge, spot.y - height + oval);
    vec3 liquid = mix(color.rgb * (0.45 + 0.6 * normal.z), mix(color.rgb, vec3(1.0), 0.4), top);
    vec3 shown = mix(vec3(0.05, 0.06, 0.13), liquid, wet);

    // The cage turns about an axis that leans.
    vec3 leaned = vec3(normal.x * 0.94 + normal.y * 0.34, normal.y * 0.94 - normal.x * 0.34, normal.z);
    leaned.yz = vec2(leaned.y * 0.95 + leaned.z * 0.3, leaned.z * 0.95 - leaned.y * 0.3);
    float meridian = abs(sin(3.0 * (atan(leaned.x, leaned.z) + spin))) * length(leaned.xz) / 3.0;
    float wire = smoothstep(0.012 + edge, 0.012, min(meridian, abs(leaned.y)));
    shown = mix(shown, vec3(1.0, 0.95, 0.85), 0.5 * wire + 0.7 * pow(1.0 - normal.z, 3.0));
    shown += 0.7 * pow(max(dot(normal, normalize(vec3(-0.5, 0.6, 0.62))), 0.0), 40.0);
    return vec4(min(shown, 1.0), smoothstep(1.0 + edge, 1.0 - edge, away) * mix(0.7, 1.0, max(wet, wire)));
}
