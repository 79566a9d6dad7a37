// Places a mesh's vertices, and finds its base colour. Surfaces and shadow casters share it.
#define MAPS (BASE_MAP + METAL_MAP + NORMAL_MAP + OCCLUSION_MAP + EMISSIVE_MAP > 0)

// 0: emissive light, the number of vertices. 1: normal scale, occlusion strength, alpha cutoff,
// alpha (below 0 if alpha is ignored). Then two rows of each map's transform; w: its set of
// coordinates.
uniform vec4 u_material[12];

#if STAGE
// 0: the mapping; 1 if light passes through; the Fresnel share; 1 if a mirror has its image.
// 1: 1 if it adds; 1 if it multiplies. Then the user's uniforms.
uniform vec4 u_stage[10];

float stage_time() {
    return frame.origin.w;
}
#endif

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

flat VARYING vec4 v_tint;
#if LIT || FOG || STAGE
VARYING vec3 v_position;
#endif
#if SURFACE_SHADER
VARYING vec3 v_local;
#endif
#if LIT
flat VARYING vec2 v_metal_rough;
#endif
#if GLOW
flat VARYING vec3 v_glow;
#endif
#if NORMALS
centroid VARYING vec3 v_normal;
#endif
#if TANGENTS
VARYING vec4 v_tangent;
#endif
#if MAPS || STAGE
VARYING vec4 v_uvs;
#endif
#if COLORS
centroid VARYING vec4 v_color;
#endif

#ifdef VERTEX

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec2 a_uv;
layout(location = 4) in vec2 a_second_uv;
layout(location = 5) in vec4 a_color;
layout(location = 6) in uvec4 a_joints;
layout(location = 7) in uvec4 a_more_joints;
layout(location = 8) in vec4 a_weights;
layout(location = 9) in vec4 a_more_weights;
layout(location = 10) in mat3x4 a_rows;
layout(location = 13) in vec4 a_tint;
layout(location = 14) in vec4 a_glow;    // w: its entry in the table of poses
layout(location = 15) in vec4 a_surface; // metallic, roughness, how often the texture repeats

// The stages of a material must agree on depth to the last bit.
invariant gl_Position;

#if VERTEX_SHADER
struct Vertex {
    vec3 position, normal;
    vec2 uv;
    vec3 origin;
};
void run_user_shader(inout Vertex it);
#endif

uniform sampler2D u_poses;
uniform sampler2D u_morphs;

mat3x4 joint(int first, uint index) {
    int row = first + 3 * int(index);
    return mat3x4(look_up(u_poses, row), look_up(u_poses, row + 1), look_up(u_poses, row + 2));
}

mat3x4 blend_joints(int first, uvec4 joints, vec4 weights) {
    return joint(first, joints.x) * weights.x + joint(first, joints.y) * weights.y +
           joint(first, joints.z) * weights.z + joint(first, joints.w) * weights.w;
}

void main() {
    vec3 position = a_position, normal = a_normal;
    vec2 uv = a_uv;
    mat3x4 rows = a_rows;
#if SKIN || MORPH
    int pose = int(a_glow.w);
    ivec2 entry = ivec2(look_up(u_poses, pose).xy);
#endif
#if MORPH
    for (int i = 1; i <= entry.y; i++) {
        vec2 morph = look_up(u_poses, pose + i).xy;
        int offsets = 2 * (int(morph.x) * int(u_material[0].w) + gl_VertexID);
        position += look_up(u_morphs, offsets).xyz * morph.y;
        normal += look_up(u_morphs, offsets + 1).xyz * morph.y;
    }
#endif
#if SURFACE_SHADER
    v_local = position;
#endif
#if VERTEX_SHADER
    Vertex moved = Vertex(position, normal, uv, vec4(0, 0, 0, 1) * rows + frame.origin.xyz);
    run_user_shader(moved);
    position = moved.position;
    normal = moved.normal;
    uv = moved.uv;
#endif
#if SKIN
    mat3x4 skin = blend_joints(entry.x, a_joints, a_weights);
#if WIDE_SKIN
    skin += blend_joints(entry.x, a_more_joints, a_more_weights);
#endif
    rows = mat4(skin[0], skin[1], skin[2], vec4(0, 0, 0, 1)) * rows;
#endif
    position = vec4(position, 1) * rows;
    gl_Position = u_to_clip * vec4(position, 1);

    v_tint = a_tint;
#if POINTS
    gl_PointSize = 2.0 * frame.screen.z;
#endif
#if LIT || FOG || STAGE
    v_position = position;
#endif
#if LIT
    v_metal_rough = a_surface.xy;
#endif
#if GLOW
    v_glow = a_glow.rgb;
#endif
#if NORMALS
    // The cofactors keep a normal upright under uneven scale, but a mirror turns them inside out.
    mat3 axes = mat3(rows);
    mat3 cofactors =
        mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    v_normal = safe_normalize(normal * cofactors) * handedness;
#endif
#if TANGENTS
    v_tangent = vec4(safe_normalize(a_tangent.xyz * axes), a_tangent.w * handedness);
#endif
#if MAPS || STAGE
    v_uvs = vec4(uv * a_surface.zw, a_second_uv);
#endif
#if COLORS
    v_color = a_color;
#endif
}

#else

#if LIT || STAGE
vec3 mesh_normal() {
#if NORMALS
    return safe_normalize(gl_FrontFacing ? v_normal : -v_normal);
#else
    vec3 across = safe_normalize(dFdx(v_position)), along = safe_normalize(dFdy(v_position));
    return safe_normalize(cross(across, along));
#endif
}

vec3 toward_eye() {
    return safe_normalize(frame.eye.xyz - v_position * frame.eye.w);
}
#endif

#if STAGE
// In the order of reel_stage_mapping.
vec2 stage_uv(vec2 mesh_uv) {
    vec3 normal = mesh_normal(), size = abs(normal), world = v_position + frame.origin.xyz;
    vec2 wall = vec2(size.x > size.z ? -world.z * sign(normal.x) : world.x * sign(normal.z), -world.y);
    vec2 boxed = size.y >= max(size.x, size.z) ? world.xz : wall;
    vec2 ball = vec2(dot(normal, frame.right.xyz), dot(normal, frame.up.xyz));
    vec2 spot = u_stage[0].x == 2.0 ? ball : gl_FragCoord.xy / frame.screen.xy * 2.0 - 1.0;
    return u_stage[0].x == 0.0 ? mesh_uv : u_stage[0].x == 1.0 ? boxed : 0.5 + spot * vec2(0.5, -0.5);
}
#endif

#if MAPS || STAGE
vec2 map_uv(int map) {
    vec4 first = u_material[2 + 2 * map], second = u_material[3 + 2 * map];
    vec3 uv = vec3(first.w > 0.5 ? v_uvs.zw : v_uvs.xy, 1);
#if STAGE
    uv.xy = stage_uv(uv.xy);
#endif
    return vec2(dot(first.xyz, uv), dot(second.xyz, uv));
}
#endif

#if SURFACE_SHADER
struct Surface {
    vec3 position, local, normal, to_eye;
    vec2 uv;
    vec4 color;
    vec3 glow;
    float metallic, roughness;
};
void run_user_shader(inout Surface it);
Surface painted;

vec4 repaint(vec4 color) {
    painted = Surface(v_position + frame.origin.xyz, v_local, mesh_normal(), toward_eye(), map_uv(0),
                      color, vec3(0), 0.0, 1.0);
#if GLOW
    painted.glow = v_glow;
#endif
#if LIT
    painted.metallic = v_metal_rough.x;
    painted.roughness = v_metal_rough.y;
#endif
    run_user_shader(painted);
    return max(painted.color, 0.0);
}
#endif

uniform sampler2D u_base_map;

// Its alpha is how much it covers; below 0 where a mask cuts it out.
vec4 base_color() {
    vec4 color = vec4(v_tint.rgb, abs(u_material[1].w));
#if MIRROR
    vec2 spot = gl_FragCoord.xy / frame.screen.xy;
    vec3 seen = textureLod(u_base_map, vec2(1.0 - spot.x, spot.y), 0.0).rgb;
    color.rgb *= u_stage[0].w > 0.0 ? seen : ambient_light(0.0) * frame.sky_horizon.w;
#elif CANVAS
    // A canvas holds sRGB bytes with their alpha multiplied in.
    vec4 shown = texture(u_base_map, map_uv(0));
    shown.rgb /= u_material[1].w < 0.0 ? 1.0 : max(shown.a, 0.004);
    color *= vec4(mix(shown.rgb / 12.92, pow((shown.rgb + 0.055) / 1.055, vec3(2.4)),
                      step(0.04045, shown.rgb)), shown.a);
#elif BASE_MAP
    color *= texture(u_base_map, map_uv(0));
#endif
#if COLORS
    color *= v_color;
#endif
#if STAGE && BLEND
    float grazing = 1.0 - abs(dot(mesh_normal(), toward_eye()));
    color.a *= mix(1.0, grazing * grazing, u_stage[0].z);
#endif
#if SURFACE_SHADER
    color = repaint(color);
#endif
#if MASK && MULTISAMPLED && !BLEND
    // The edge is made one pixel wide, and the samples share it out.
    color.a = min((color.a - u_material[1].z) / max(fwidth(color.a), 1e-4) + 0.5, 1.0);
#elif MASK
    color.a = color.a < u_material[1].z ? -1.0 : 1.0;
#elif BLEND
    color.a = u_material[1].w < 0.0 ? 1.0 : saturate(color.a);
#endif
    return vec4(color.rgb, color.a * v_tint.a);
}

#endif
