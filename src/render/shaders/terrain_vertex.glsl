// Places the ground. Its vertices count from an anchor near the camera.
//
// u_material, 0: from a vertex to its node's maps, as a scale and an offset. 1: the tint; how
// strongly detail shows. 2: from a vertex to the detail map; 1 / the distance where it is gone.
// 3: 1 / the detail map's mean. 4 to 7: 1 / the mean and 1 / the size of each layer's texture.
// 8 and 9: their offsets.
uniform vec4 u_material[12];

// What light.glsl asks of a stage.
const vec4 u_stage[1] = vec4[](vec4(0));

#define HAS_NORMALS NORMALS
#define HAS_SHARES METAL_MAP
#define HAS_TWO_TEXTURES TANGENTS
#define HAS_FOUR_TEXTURES COLORS
#define HAS_DETAIL OCCLUSION_MAP
#define HAS_CLIPMAP EMISSIVE_MAP
#define HAS_TILES NORMAL_MAP
#define IS_PRELIT CANVAS

#ifdef VERTEX

layout(location = 0) in vec3 a_position;
layout(location = 10) in mat3x4 a_rows;

out vec3 v_position, v_local;
out vec4 v_fog;

void main() {
    v_local = a_position;
    v_position = vec4(a_position, 1) * a_rows;
    gl_Position = u_to_clip * vec4(v_position, 1);
    v_fog = vec4(0);
#if FOG
    // Where there is fog the triangles are small, so it need not be worked out for each pixel.
    vec3 ray = mix(backdrop_direction(screen_spot(v_position)), v_position, frame.eye.w);
    v_fog = vec4(mix(sky_color(safe_normalize(ray)), frame.fog_color.rgb * frame.sky_horizon.w,
                     frame.fog_color.a), fog_amount(v_position));
#endif
}

#else

in vec3 v_position, v_local;
in vec4 v_fog;

#endif
