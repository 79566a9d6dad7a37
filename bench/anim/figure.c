#include "figure.h"

#include <stdlib.h>

#include <reel/random.h>

#define DEGREE ((float)REEL_PI / 180)
#define BONE_LENGTH 0.1f
#define TUBE_RADIUS 0.03f
#define CLIP_SECONDS ((FIGURE_KEYS - 1) / 30.0f)

static reel_vec3 random_vector(reel_rng *rng, float reach) {
    float x = reel_rng_range(rng, -reach, reach);
    float y = reel_rng_range(rng, -reach, reach);
    return reel_v3(x, y, reel_rng_range(rng, -reach, reach));
}

static reel_quat random_turn(reel_rng *rng, float most) {
    reel_vec3 axis = reel_vec3_normalize(random_vector(rng, 1));
    return reel_quat_axis_angle(axis, reel_rng_range(rng, 0, most));
}

// Chains of four joints, each branching from some earlier joint, as limbs and fingers do.
static void build_skeleton(figure *built, reel_rng *rng) {
    for (int joint = 0; joint < FIGURE_JOINTS; joint++) {
        bool branches = joint > 0 && joint % 4 == 0;
        reel_node *node = &built->nodes[joint];
        *node = (reel_node){.name = "", .mesh = -1, .skin = -1, .light = -1};
        node->parent = branches ? (int)reel_rng_int(rng, 0, joint - 1) : joint - 1;
        node->rest = (reel_transform){
            {0, BONE_LENGTH, 0}, random_turn(rng, (branches ? 120 : 20) * DEGREE), {1, 1, 1}};
        reel_transform above = joint == 0
                                   ? REEL_TRANSFORM_IDENTITY
                                   : reel_mat4_decompose(&built->nodes[node->parent].rest_matrix);
        reel_transform placed = reel_transform_combine(&above, &node->rest);
        reel_transform inverse = reel_transform_relative(&placed, &REEL_TRANSFORM_IDENTITY);
        node->rest_matrix = reel_transform_matrix(&placed);
        built->inverse_binds[joint] = reel_transform_matrix(&inverse);
        built->skin_joints[joint] = joint;
    }
}

// Uneven keys are 60 of the frames of a clip with twice as many, as key reduction leaves them.
static void choose_times(float *times, bool uneven, reel_rng *rng) {
    int last = 2 * (FIGURE_KEYS - 1);
    for (int key = 0; key < FIGURE_KEYS; key++) {
        bool inner = key > 0 && key < FIGURE_KEYS - 1;
        int frame = 2 * key + (uneven && inner ? (int)reel_rng_int(rng, 0, 1) : 0);
        times[key] = CLIP_SECONDS * (float)frame / (float)last;
    }
}

// Steps of up to 15 degrees that stay within 60 of the rest pose, so the clips are up to 120 apart.
static void wander(reel_quat *keys, reel_quat rest, reel_rng *rng) {
    keys[0] = reel_quat_mul(rest, random_turn(rng, 60 * DEGREE));
    for (int key = 1; key < FIGURE_KEYS; key++) {
        do {
            reel_quat step = random_turn(rng, 15 * DEGREE);
            keys[key] = reel_quat_normalize(reel_quat_mul(keys[key - 1], step));
        } while (reel_quat_angle(keys[key], rest) > 60 * DEGREE);
    }
}

static void build_clip(figure *built, int clip, bool uneven, reel_rng *rng) {
    built->clips[clip] = (reel_clip){"", CLIP_SECONDS, FIGURE_TRACKS, built->tracks[clip]};
    for (int joint = 0; joint < FIGURE_JOINTS; joint++) {
        reel_transform rest = built->nodes[joint].rest;
        reel_vec3 *offsets = built->offsets[clip][joint];
        reel_vec3 *scales = built->scales[clip][joint];
        for (int key = 0; key < FIGURE_KEYS; key++) {
            offsets[key] = reel_vec3_add(rest.position, random_vector(rng, 0.01f));
            scales[key] = reel_vec3_add(rest.scale, random_vector(rng, 0.05f));
        }
        wander(built->rotations[clip][joint], rest.rotation, rng);
        float *values[] = {[REEL_TRACK_TARGET_POSITION] = (float *)offsets,
                           [REEL_TRACK_TARGET_ROTATION] = (float *)built->rotations[clip][joint],
                           [REEL_TRACK_TARGET_SCALE] = (float *)scales};
        for (int target = 0; target < 3; target++)
            built->tracks[clip][3 * joint + target] =
                (reel_track){.node = joint,
                             .target = target,
                             .key_count = FIGURE_KEYS,
                             .width = target == REEL_TRACK_TARGET_ROTATION ? 4 : 3,
                             .times = built->times[uneven ? joint : 0],
                             .values = values[target]};
    }
}

// Every vertex follows the four bones whose middles are nearest, by inverse square distance.
static void weigh_vertex(figure *built, int vertex) {
    float *weights = built->weights[vertex];
    uint16_t *joints = built->joints[vertex];
    for (int joint = 0; joint < FIGURE_JOINTS; joint++) {
        reel_vec3 middle =
            reel_mat4_point(&built->nodes[joint].rest_matrix, reel_v3(0, BONE_LENGTH / 2, 0));
        float distance = reel_vec3_distance(middle, built->positions[vertex]);
        float weight = 1 / (distance * distance + 1e-6f);
        for (int i = FIGURE_INFLUENCES - 1; i >= 0 && weight > weights[i]; i--) {
            if (i + 1 < FIGURE_INFLUENCES) {
                weights[i + 1] = weights[i];
                joints[i + 1] = joints[i];
            }
            weights[i] = weight;
            joints[i] = (uint16_t)joint;
        }
    }
    float total = weights[0] + weights[1] + weights[2] + weights[3];
    for (int i = 0; i < FIGURE_INFLUENCES; i++)
        weights[i] /= total;
}

static void swap_vectors(reel_vec3 *vectors, int first, int second) {
    reel_vec3 kept = vectors[first];
    vectors[first] = vectors[second];
    vectors[second] = kept;
}

static void build_mesh(figure *built, bool shuffled, reel_rng *rng) {
    for (int vertex = 0; vertex < FIGURE_VERTICES; vertex++) {
        int ring = vertex / FIGURE_RING_VERTICES;
        const reel_mat4 *bone = &built->nodes[ring / FIGURE_RINGS].rest_matrix;
        float angle = 360 * DEGREE * (float)(vertex % FIGURE_RING_VERTICES) / FIGURE_RING_VERTICES;
        reel_vec3 outward = {cosf(angle), 0, sinf(angle)};
        reel_vec3 centre = {0, BONE_LENGTH * (float)(ring % FIGURE_RINGS) / FIGURE_RINGS, 0};
        built->positions[vertex] =
            reel_mat4_point(bone, reel_vec3_add_scaled(centre, outward, TUBE_RADIUS));
        built->normals[vertex] = reel_mat4_direction(bone, outward);
        int place = shuffled ? (int)reel_rng_int(rng, 0, vertex) : vertex;
        swap_vectors(built->positions, vertex, place);
        swap_vectors(built->normals, vertex, place);
    }
    for (int vertex = 0; vertex < FIGURE_VERTICES; vertex++)
        weigh_vertex(built, vertex);
    built->primitive = (reel_primitive){.vertex_count = FIGURE_VERTICES,
                                        .positions = built->positions,
                                        .normals = built->normals,
                                        .influences = FIGURE_INFLUENCES,
                                        .joints = (uint16_t *)built->joints,
                                        .weights = (float *)built->weights};
    built->mesh = (reel_mesh){.name = "", .primitive_count = 1, .primitives = &built->primitive};
    built->skin = (reel_skin){FIGURE_JOINTS, built->skin_joints, built->inverse_binds};
    built->nodes[0].mesh = 0;
    built->nodes[0].skin = 0;
}

static void build_figure(figure *built, figure_def def) {
    reel_rng rng = {1};
    build_skeleton(built, &rng);
    for (int clip = 0; clip < FIGURE_CLIPS; clip++)
        build_clip(built, clip, def.uneven_keys, &rng);
    for (int joint = 0; joint < FIGURE_JOINTS; joint++)
        choose_times(built->times[joint], def.uneven_keys, &rng);
    build_mesh(built, def.shuffled_vertices, &rng);
    built->model = (reel_model){.node_count = FIGURE_JOINTS,
                                .nodes = built->nodes,
                                .clip_count = FIGURE_CLIPS,
                                .clips = built->clips,
                                .mesh_count = 1,
                                .meshes = &built->mesh,
                                .skin_count = 1,
                                .skins = &built->skin};
}

bool figure_stage_open(figure_stage *stage, figure_def def, reel_error *error) {
    stage->figure = calloc(1, sizeof *stage->figure);
    if (!stage->figure)
        return reel_fail(error, "out of memory");
    build_figure(stage->figure, def);
    stage->jobs = reel_jobs_create(1, def.simd, error);
    stage->poser = stage->jobs ? reel_poser_create(stage->jobs, error) : NULL;
    stage->rig = stage->poser ? reel_rig_create(&stage->figure->model, error) : NULL;
    return stage->rig != NULL;
}

void figure_stage_close(figure_stage *stage) {
    reel_rig_destroy(stage->rig);
    reel_poser_destroy(stage->poser);
    reel_jobs_destroy(stage->jobs);
    free(stage->figure);
}

bool figure_stage_has_path(const figure_stage *stage, figure_def def) {
    return def.simd == REEL_SIMD_BEST || def.simd == reel_jobs_simd(stage->jobs);
}
