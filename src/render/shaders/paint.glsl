// All 2D. With EFFECT, a game's shader follows this text and defines effect(); names that it need
// not know start with reel_.
#ifdef VERTEX

layout(location = 0) in vec2 pixel;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 source;
layout(location = 3) in vec4 color;
layout(location = 4) in float coverage;
uniform vec4 reel_to_clip;
uniform vec3 reel_to_units;
uniform sampler2D reel_texture;

// The frame in texture coordinates, and the middles of its outermost texels. Staying within those
// keeps the neighbours on a sheet from bleeding in.
flat out vec4 reel_frame, reel_limits;
// 1 for a plain colour, which has no texture.
flat out float reel_plain;
out vec2 reel_uv;
out vec4 reel_color;
#ifdef EFFECT
flat out vec2 image_size;
out vec2 position;
out float reel_coverage;
#endif

void main() {
    vec4 size = vec2(max(textureSize(reel_texture, 0), 1)).xyxy;
    reel_frame = source / size;
    reel_limits = (source + vec4(0.5, 0.5, -0.5, -0.5)) / size;
    reel_plain = source.z == 0.0 ? 1.0 : 0.0;
#ifdef EFFECT
    reel_uv = uv;
    reel_color = color;
    reel_coverage = coverage;
    image_size = max(source.zw - source.xy, 1.0);
    position = pixel * reel_to_units.z + reel_to_units.xy;
#else
    reel_uv = mix(reel_frame.xy, reel_frame.zw, uv);
    reel_color = color * coverage;
#endif
    gl_Position = vec4(pixel * reel_to_clip.xy + reel_to_clip.zw, 0.0, 1.0);
}

#else

uniform sampler2D reel_texture;
flat in vec4 reel_frame, reel_limits;
flat in float reel_plain;
in vec2 reel_uv;
in vec4 reel_color;
out vec4 reel_result;

vec4 reel_sample(vec2 at) {
    return max(texture(reel_texture, min(max(at, reel_limits.xy), reel_limits.zw)), reel_plain);
}

#ifdef EFFECT

uniform float time;
flat in vec2 image_size;
in vec2 position;
in float reel_coverage;

vec4 reel_straight(vec4 color) {
    return vec4(color.rgb / max(color.a, 1e-5), color.a);
}

vec4 image(vec2 uv) {
    return reel_straight(reel_sample(mix(reel_frame.xy, reel_frame.zw, uv)));
}

vec4 image(sampler2D other, vec2 uv) {
    return reel_straight(texture(other, uv));
}

vec4 effect(vec2 uv, vec4 color);

void main() {
    vec4 color = clamp(effect(reel_uv, reel_straight(reel_color)), 0.0, 1.0);
    reel_result = vec4(color.rgb, 1.0) * color.a * reel_coverage;
}

#else

void main() {
    reel_result = reel_sample(reel_uv) * reel_color;
}

#endif
#endif
