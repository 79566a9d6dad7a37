// Fills letters with an image. It is an effect for paint.glsl.
uniform sampler2D pattern;
// From a position to the coordinates of the pattern.
uniform vec3 across, down;

vec4 effect(vec2 uv, vec4 color) {
    vec2 at = vec2(dot(across, vec3(position, 1.0)), dot(down, vec3(position, 1.0)));
    return color * image(uv) * reel_straight(textureGrad(pattern, fract(at), dFdx(at), dFdy(at)));
}
