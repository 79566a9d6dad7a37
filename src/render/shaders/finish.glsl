// Copies the scene, with any bloom in the base map, into a target that takes sRGB bytes as they are.
// u_material[0]: how much of the bloom is added; 1 to turn the picture upside down; 1 if the
// target converts to sRGB itself.
#ifdef FRAGMENT

uniform sampler2D u_scene_color;

void main() {
    vec2 uv = vec2(v_uv.x, mix(v_uv.y, 1.0 - v_uv.y, u_material[0].y));
    vec3 color = textureLod(u_scene_color, uv, 0.0).rgb;
#if BASE_MAP
    color += textureLod(u_base_map, uv, 0.0).rgb * u_material[0].x;
    // What is too bright keeps its hue at first, and then burns out as film does.
    float peak = max(max(color.r, color.g), max(color.b, 1.0));
    color = mix(min(color, 1.0), color / peak, 1.0 / peak);
    color = clamp(dither(color, gl_FragCoord.xy), 0.0, 1.0);
#endif
    vec3 curve = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
    pixel = vec4(mix(mix(color * 12.92, curve, step(0.0031308, color)), color, u_material[0].z), 1);
}

#endif
