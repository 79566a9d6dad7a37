// Blurs a shadow map along one axis, under a bell. Each read lands between two texels.
// u_material[0]: one texel along that axis; the radius in texels.
#ifdef FRAGMENT

float bell(float texels) {
    return square(saturate(1.0 - square(texels / (u_material[0].z + 1.0))));
}

void main() {
    vec3 sum = vec3(textureLod(u_base_map, v_uv, 0.0).rg, 1);
    float texel = 1.0;
    do {
        float outer = bell(texel + 1.0), both = bell(texel) + outer;
        vec2 offset = u_material[0].xy * (texel + outer / both);
        sum += both * vec3(textureLod(u_base_map, v_uv + offset, 0.0).rg +
                           textureLod(u_base_map, v_uv - offset, 0.0).rg, 2);
        texel += 2.0;
    } while (texel < u_material[0].z + 0.99);
    pixel = vec4(sum.xy / sum.z, 0, 1);
}

#endif
