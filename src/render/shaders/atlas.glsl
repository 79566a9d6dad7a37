// What particles and decals read: a table of their vertices, and the atlas of sprites.glsl.
uniform sampler2D u_table;
uniform sampler2D u_atlas;

// `spot` is from -1 to 1 over the sprite.
vec2 atlas_uv(float cell, vec2 spot) {
    float row = floor((cell + 0.5) / 8.0);
    return (vec2(cell - row * 8.0, row) + spot * 0.49 + 0.5) / vec2(8, 4);
}

// The colour of a premultiplied texel, and its opacity.
vec4 straighten(vec4 texel) {
    return vec4(min(texel.rgb / max(texel.a, 1e-3), 1.0), texel.a);
}
