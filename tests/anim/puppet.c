#include "puppet.h"

#include <string.h>

#include "testing.h"

enum {
    INFLUENCES = 8,
    MAX_KEYS = 9
};

static void *allocate(puppet *made, int count, size_t size) {
    void *memory = reel_arena_alloc(made->arena, count * size);
    assert_non_null(memory);
    return memory;
}

static void fill_randomly(reel_rng *rng, float *values, int count, float low, float high) {
    for (int i = 0; i < count; i++)
        values[i] = reel_rng_range(rng, low, high);
}

static reel_vec3 random_vector(reel_rng *rng, float low, float high) {
    float values[3];
    fill_randomly(rng, values, 3, low, high);
    return reel_v3(values[0], values[1], values[2]);
}

reel_quat random_rotation(reel_rng *rng) {
    reel_vec3 axis = random_vector(rng, -1, 1);
    return reel_quat_normalize((reel_quat){axis.x, axis.y, axis.z, reel_rng_range(rng, -1, 1)});
}

static void build_nodes(puppet *made) {
    reel_rng *rng = &made->rng;
    reel_node *nodes = allocate(made, PUPPET_NODES, sizeof *nodes);
    for (int i = 0; i < PUPPET_NODES; i++) {
        reel_node *node = &nodes[i];
        *node = (reel_node){.name = "", .parent = i - 1, .mesh = -1, .skin = -1, .light = -1};
        if (i % 3 == 0)
            node->parent = (int)reel_rng_int(rng, -1, i - 1);
        node->rest.position = random_vector(rng, -0.3f, 0.3f);
        node->rest.rotation = random_rotation(rng);
        node->rest.scale = random_vector(rng, 0.9f, 1.1f);
        node->rest_matrix = reel_transform_matrix(&node->rest);
        if (node->parent >= 0)
            node->rest_matrix = reel_mat4_mul(&nodes[node->parent].rest_matrix, &node->rest_matrix);
    }
    nodes[PUPPET_SKINNED].mesh = 0;
    nodes[PUPPET_SKINNED].skin = 0;
    nodes[PUPPET_RIGID].mesh = 0;
    nodes[PUPPET_RIGID].first_weight = PUPPET_TARGETS;
    made->model.nodes = nodes;
    made->model.weights = allocate(made, PUPPET_WEIGHTS, sizeof(float));
    fill_randomly(rng, made->model.weights, PUPPET_WEIGHTS, 0, 0.5f);
}

// Times on a grid of sixteenths, so that tests can sample exactly on them. Some repeat: a jump.
static void choose_times(puppet *made, reel_track *track) {
    track->key_count = (int)reel_rng_int(&made->rng, 1, MAX_KEYS);
    track->times = allocate(made, track->key_count, sizeof(float));
    int sixteenths = (int)reel_rng_int(&made->rng, 0, 4);
    for (int key = 0; key < track->key_count; key++) {
        track->times[key] = (float)sixteenths / 16;
        sixteenths += (int)reel_rng_int(&made->rng, 0, 3);
    }
}

static void choose_values(puppet *made, reel_track *track) {
    bool is_spline = track->interpolation == REEL_INTERPOLATION_CUBIC;
    int count = track->key_count * (is_spline ? 3 : 1);
    track->values = allocate(made, count * track->width, sizeof(float));
    reel_quat previous = REEL_QUAT_IDENTITY;
    for (int i = 0; i < count; i++) {
        float *value = track->values + i * track->width;
        bool is_tangent = is_spline && i % 3 != 1;
        bool is_scale = !is_tangent && track->target == REEL_TRACK_TARGET_SCALE;
        fill_randomly(&made->rng, value, track->width, is_scale ? 0.9f : -0.5f,
                      is_scale ? 1.1f : 0.5f);
        if (is_tangent || track->target != REEL_TRACK_TARGET_ROTATION)
            continue;
        reel_quat turn = random_rotation(&made->rng);
        // A spline between opposite signs would pass near zero, where any error grows.
        if (is_spline && reel_quat_dot(turn, previous) < 0)
            turn = (reel_quat){-turn.x, -turn.y, -turn.z, -turn.w};
        memcpy(value, &turn, sizeof turn);
        previous = turn;
    }
}

static void build_clip(puppet *made, int index) {
    static const char *const names[] = {"linear", "step", "", "linear"};
    static const int widths[] = {3, 4, 3, PUPPET_TARGETS};
    reel_clip *clip = &made->model.clips[index];
    *clip = (reel_clip){.name = names[index], .duration = PUPPET_SECONDS};
    clip->tracks = allocate(made, PUPPET_NODES * REEL_COUNT(widths), sizeof(reel_track));
    for (int node = 0; node < PUPPET_NODES; node++) {
        for (int target = 0; target < REEL_COUNT(widths); target++) {
            bool is_wanted = target == REEL_TRACK_TARGET_WEIGHTS
                                 ? made->model.nodes[node].mesh >= 0
                                 : node < 16 || reel_rng_unit(&made->rng) < 0.7;
            if (!is_wanted)
                continue;
            reel_track *track = &clip->tracks[clip->track_count++];
            int interpolation = index == PUPPET_MIXED ? (int)reel_rng_int(&made->rng, 0, 2) : index;
            *track = (reel_track){node, target, interpolation, .width = widths[target]};
            choose_times(made, track);
            choose_values(made, track);
        }
    }
}

static reel_vec3 *random_vectors(puppet *made, int count, int filled, float reach) {
    reel_vec3 *vectors = allocate(made, count, sizeof *vectors);
    for (int i = 0; i < filled; i++)
        vectors[i] = random_vector(&made->rng, -reach, reach);
    return vectors;
}

// One joint outweighs the others together, so that no blend of them collapses.
static void weigh_vertex(puppet *made, reel_primitive *primitive, int vertex, int first_joint) {
    int used = 1 + vertex % INFLUENCES;
    float *weights = primitive->weights + vertex * INFLUENCES;
    weights[0] = 1;
    for (int i = 0; i < used; i++) {
        primitive->joints[vertex * INFLUENCES + i] = (uint16_t)((first_joint + i) % PUPPET_NODES);
        if (i > 0) {
            weights[i] = reel_rng_range(&made->rng, 0.01f, 0.03f);
            weights[0] -= weights[i];
        }
    }
}

static reel_primitive build_primitive(puppet *made, int count, bool is_tidy) {
    reel_primitive primitive = {.vertex_count = count, .influences = INFLUENCES};
    primitive.positions = random_vectors(made, count, count, 1);
    primitive.normals = random_vectors(made, count, count, 1);
    primitive.joints = allocate(made, count * INFLUENCES, sizeof(uint16_t));
    primitive.weights = allocate(made, count * INFLUENCES, sizeof(float));
    for (int vertex = 0; vertex < count; vertex++) {
        primitive.normals[vertex] = reel_vec3_normalize(primitive.normals[vertex]);
        int anywhere = (int)reel_rng_int(&made->rng, 0, PUPPET_NODES - 1);
        weigh_vertex(made, &primitive, vertex, is_tidy ? vertex / 100 : anywhere);
    }
    primitive.targets = allocate(made, PUPPET_TARGETS, sizeof(reel_morph_target));
    for (int target = 0; target < PUPPET_TARGETS; target++) {
        int moved = count * target / (PUPPET_TARGETS - 1);
        if (target % 5 != 1)
            primitive.targets[target].positions = random_vectors(made, count, moved, 0.1f);
        if (target % 2 == 1)
            primitive.targets[target].normals = random_vectors(made, count, moved, 0.1f);
    }
    return primitive;
}

static void build_mesh(puppet *made, int vertex_count) {
    reel_mesh *mesh = allocate(made, 1, sizeof *mesh);
    *mesh = (reel_mesh){"", PUPPET_PRIMITIVES, PUPPET_TARGETS};
    mesh->primitives = allocate(made, PUPPET_PRIMITIVES, sizeof(reel_primitive));
    for (int i = 0; i < PUPPET_PRIMITIVES; i++)
        mesh->primitives[i] = build_primitive(made, vertex_count, i == 1);
    mesh->target_names = allocate(made, PUPPET_TARGETS, sizeof(const char *));
    for (int target = 0; target < PUPPET_TARGETS; target++)
        mesh->target_names[target] = target == 0 ? "smile" : "";
    made->model.meshes = mesh;
}

static void build_skin(puppet *made) {
    reel_skin *skin = allocate(made, 1, sizeof *skin);
    skin->joint_count = PUPPET_NODES;
    skin->joints = allocate(made, PUPPET_NODES, sizeof(int));
    skin->inverse_binds = allocate(made, PUPPET_NODES, sizeof(reel_mat4));
    for (int joint = 0; joint < PUPPET_NODES; joint++) {
        skin->joints[joint] = PUPPET_NODES - 1 - joint;
        skin->inverse_binds[joint] = reel_transform_matrix(&made->model.nodes[joint].rest);
    }
    made->model.skins = skin;
}

puppet *puppet_create(uint64_t seed, int vertex_count) {
    reel_arena *arena = reel_arena_create((size_t)1 << 28, NULL);
    assert_non_null(arena);
    puppet *made = reel_arena_alloc(arena, sizeof *made);
    *made = (puppet){.arena = arena, .rng = {seed}};
    made->model = (reel_model){.node_count = PUPPET_NODES,
                               .mesh_count = 1,
                               .skin_count = 1,
                               .clip_count = PUPPET_CLIPS,
                               .weight_count = PUPPET_WEIGHTS,
                               .clips = allocate(made, PUPPET_CLIPS, sizeof(reel_clip))};
    build_nodes(made);
    for (int clip = 0; clip < PUPPET_CLIPS; clip++)
        build_clip(made, clip);
    build_mesh(made, vertex_count);
    build_skin(made);
    made->rig = reel_rig_create(&made->model, NULL);
    assert_non_null(made->rig);
    return made;
}

void puppet_destroy(puppet *made) {
    reel_rig_destroy(made->rig);
    reel_arena_destroy(made->arena);
}
