// The quads of particles, and what particle_color.glsl and haze.glsl both need of a pixel. The
// table is that of effects/particle_table.c.

#define SOFT MASK // as in effects/effects.h

// The shift to this view's origin, and the number of particles; whether only what is across the
// surface of the water is drawn.
uniform vec4 u_material[2];

#ifdef VERTEX
#define PASSED out
#else
#define PASSED in
#endif

PASSED vec3 v_position;
PASSED vec4 v_spot; // from -1 to 1 over the quad, and in its texture
PASSED vec4 v_color;
PASSED vec4 v_shine;     // glow, additive, erosion, 1 / the distance over which it fades
flat PASSED vec3 v_kind; // the slot of its image or -1, lit, haze
flat PASSED vec3 v_right;
flat PASSED vec3 v_up;

#ifdef VERTEX

const float FACING_MOTION = 1.0, FACING_AXIS = 2.0, FACING_FLAT = 3.0, FACING_RIBBON = 4.0;
const float FACING_STRIP = 5.0;
const int STYLE_ROWS = 7;

vec4 curve(int first, float count, float share) {
    float place = share * (count - 1.0), below = floor(place);
    return mix(look_up(u_table, first + int(below)),
               look_up(u_table, first + int(min(below + 1.0, count - 1.0))), place - below);
}

// The particle beside this one, if the same emitter gave it; or else this one.
int neighbour(int particle, int offset) {
    int other = clamp(particle + offset, 0, int(u_material[0].w) - 1);
    bool is_kin = look_up(u_table, other * 3 + 2).w == look_up(u_table, particle * 3 + 2).w;
    return is_kin ? other : particle;
}

vec3 across(vec3 direction, vec3 to_eye) {
    vec3 side = cross(direction, to_eye);
    return dot(side, side) > 1e-12 ? normalize(side) : frame.right.xyz;
}

vec2 texture_uv(vec2 spot, vec4 image, vec4 sheet, vec4 own, float share) {
    if (image.z < 0.0)
        return atlas_uv(image.x + floor(own.z * image.y), spot);
    float frames = sheet.x * sheet.y;
    float played = sheet.z > 0.0 ? own.y * sheet.z : min(share, 0.9999) * frames * (1.0 - sheet.w);
    int shown = int(played + own.z * frames * sheet.w) % int(frames), columns = int(sheet.x);
    return (vec2(shown % columns, shown / columns) + spot * vec2(0.5, -0.5) + 0.5) / sheet.xy;
}

void main() {
    int particle = gl_VertexID >> 2;
    vec2 spot = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
    int style = int(u_material[0].w) * 3 + int(look_up(u_table, particle * 3 + 2).w);
    vec4 axis = look_up(u_table, style + 1), form = look_up(u_table, style + 2);
    vec4 finish = look_up(u_table, style + 3), image = look_up(u_table, style + 5);
    bool is_joined = axis.w >= FACING_RIBBON;
    if (is_joined && spot.y > 0.0)
        particle = neighbour(particle, 1);
    vec4 place = look_up(u_table, particle * 3), motion = look_up(u_table, particle * 3 + 1);
    vec4 own = look_up(u_table, particle * 3 + 2), counts = look_up(u_table, style + 6);

    float share = saturate(place.w);
    int keys = style + STYLE_ROWS + int(image.w);
    float width = curve(keys, counts.x, share).x * motion.w, height = width * form.x;
    vec4 color = curve(style + STYLE_ROWS, image.w, share) * look_up(u_table, style);
    color.rgb *= 1.0 - finish.w * fract(own.z * 37.0);
    color.a *= curve(keys, counts.y, share).y * (form.z > 0.0 ? saturate(share / form.z) : 1.0);

    vec3 center = place.xyz + u_material[0].xyz;
    vec3 to_eye = safe_normalize(frame.eye.xyz - center * frame.eye.w);
    vec3 right = frame.right.xyz, up = frame.up.xyz;
    if (axis.w == FACING_MOTION || is_joined) {
        vec3 way = motion.xyz;
        if (is_joined)
            way = look_up(u_table, neighbour(particle, 1) * 3).xyz -
                  look_up(u_table, neighbour(particle, -1) * 3).xyz;
        vec3 front = axis.w == FACING_STRIP ? axis.xyz : to_eye;
        right = across(way, front);
        up = cross(front, right);
        // A streak trails behind its particle, and no further back than where that was born.
        float streak = dot(motion.xyz, up) * min(form.y, own.y);
        center -= up * (streak * 0.5);
        height += streak;
    } else if (axis.w == FACING_AXIS) {
        right = across(axis.xyz, to_eye);
        up = axis.xyz;
        center += up * (height * 0.42);
    } else if (axis.w == FACING_FLAT) {
        right = normalize(cross(axis.xyz, abs(axis.y) > 0.99 ? vec3(0, 0, 1) : vec3(0, -1, 0)));
        up = cross(axis.xyz, right);
    }
    float angle = is_joined ? 0.0 : own.x;
    v_right = right * cos(angle) + up * sin(angle);
    v_up = up * cos(angle) - right * sin(angle);

    // What is thinner than a pixel or two would twinkle, so it is drawn wider and fainter.
    float depth = dot(center, frame.forward.xyz);
    float thinnest = 3.0 * frame.lens.y * mix(1.0, abs(depth), frame.eye.w) / frame.screen.y;
    vec2 size = max(vec2(width, height), thinnest);
    color.a *= width / size.x * (is_joined ? 1.0 : height / size.y);
    if (is_joined) {
        size.y = 0.0;
        spot.y = image.z < 0.0 ? 0.0 : 1.0 - 2.0 * share;
    }
    v_position = center + (v_right * (spot.x * size.x) + v_up * (spot.y * size.y)) * 0.5;
    // A soft one fades as the camera enters it, too.
    float fading = finish.x * width;
    if (fading > 0.0)
        color.a *= mix(1.0, saturate((depth - frame.forward.w) / fading), frame.eye.w);

    v_color = color;
    v_spot = vec4(spot, texture_uv(spot, image, look_up(u_table, style + 4), own, share));
    v_shine = vec4(curve(keys, counts.z, share).z, curve(keys, counts.w, share).w, form.w * share,
                   fading > 0.0 ? 1.0 / fading : 0.0);
    v_kind = vec3(image.z, finish.yz);
    // One that collides lies with its middle on the ground, so it is brought out towards the eye.
    float nearer = finish.x < 0.0 ? 1.5 * width : 0.0;
    vec3 shown = v_position * (1.0 - min(nearer / max(depth, 1e-3), 0.5) * frame.eye.w);
    gl_Position = u_to_clip * vec4(shown + frame.eye.xyz * nearer, 1);
}

#else

uniform sampler2D u_base_map;
uniform sampler2D u_metal_map;
uniform sampler2D u_normal_map;
out vec4 pixel;

// Its image's colour and opacity, and which way that leans. A game's image is taken for a ball.
vec4 particle_texel(out vec2 lean) {
    vec4 sprite = texture(u_atlas, v_spot.zw), texel = sprite.rrra;
#if BASE_MAP
    texel = mix(texel, straighten(texture(u_base_map, v_spot.zw)), float(v_kind.x == 0.0));
#endif
#if METAL_MAP
    texel = mix(texel, straighten(texture(u_metal_map, v_spot.zw)), float(v_kind.x == 1.0));
#endif
#if NORMAL_MAP
    texel = mix(texel, straighten(texture(u_normal_map, v_spot.zw)), float(v_kind.x == 2.0));
#endif
    lean = v_kind.x < 0.0 ? sprite.gb * 2.0 - 1.0 : v_spot.xy * 0.6;
    texel.a = saturate((texel.a - v_shine.z) / max(1.0 - v_shine.z, 1e-3));
    return texel;
}

float soft_fade() {
#if SOFT
    float gap = scene_depth(gl_FragCoord.xy / frame.screen.xy) - dot(v_position, frame.forward.xyz);
    return v_shine.w > 0.0 ? saturate(gap * v_shine.w) : 1.0;
#else
    return 1.0;
#endif
}

#endif
