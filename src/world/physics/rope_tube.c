// The tube that shows a rope: a skinned mesh with a joint at each point. Every ring is the unit
// circle in its joints' space, and its weights are those of a quadratic B-spline, so the tube bends
// smoothly between the points.
#include <stdio.h>

#include "asset/model_private.h"
#include "world/physics/bodies.h"

enum {
    SIDES = 8,
    RING = SIDES + 1,
    RINGS_PER_SEGMENT = 3,
    CAP_RINGS = 3,
    INFLUENCES = 4,
};

// `place` counts points from the start. `latitude` is 0 on the tube and goes to a pole on a cap.
static void add_ring(reel_primitive *tube, int segments, float place, double latitude) {
    int nearest = (int)(place + 0.5f);
    float offset = place - (float)nearest;
    float before = (0.5f - offset) * (0.5f - offset) / 2;
    float after = (0.5f + offset) * (0.5f + offset) / 2;
    // It runs straight to the ends themselves.
    if (nearest == 0 || nearest == segments) {
        before = reel_max(-offset, 0);
        after = reel_max(offset, 0);
    }
    int heavier = after > before ? 1 : -1;
    const int joints[] = {nearest, nearest + heavier, nearest - heavier};
    const float weights[] = {1 - before - after, reel_max(before, after), reel_min(before, after)};
    for (int side = 0; side < RING; side++) {
        int vertex = tube->vertex_count++;
        double angle = 2 * REEL_PI * (side % SIDES) / SIDES, width = reel_cos(latitude);
        tube->positions[vertex] = tube->normals[vertex] =
            reel_v3((float)(reel_cos(angle) * width), (float)reel_sin(latitude),
                    (float)(reel_sin(angle) * width));
        tube->uvs[0][vertex] = (reel_vec2){(float)side / SIDES, place / (float)segments};
        for (int i = 0; i < 3 && weights[i] > 0; i++) {
            tube->joints[vertex * INFLUENCES + i] = (uint16_t)joints[i];
            tube->weights[vertex * INFLUENCES + i] = weights[i];
        }
        if (vertex < RING || side == SIDES)
            continue;
        const int quad[] = {-RING, 0, 1, -RING, 1, 1 - RING};
        for (int i = 0; i < REEL_COUNT(quad); i++)
            tube->indices[tube->index_count++] = (uint32_t)(vertex + quad[i]);
    }
}

static bool make_tube(reel_model *model, reel_primitive *tube, int segments) {
    size_t vertices = RING * ((size_t)segments * RINGS_PER_SEGMENT + 1 + 2 * CAP_RINGS);
    *tube = (reel_primitive){
        .indices = model_alloc(model, 6 * vertices, sizeof(uint32_t)),
        .positions = model_alloc(model, vertices, sizeof(reel_vec3)),
        .normals = model_alloc(model, vertices, sizeof(reel_vec3)),
        .uvs = {model_alloc(model, vertices, sizeof(reel_vec2))},
        .influences = INFLUENCES,
        .joints = model_alloc(model, vertices, INFLUENCES * sizeof(uint16_t)),
        .weights = model_alloc(model, vertices, INFLUENCES * sizeof(float)),
        .bounds = {{-1, -1, -1}, {1, 1, 1}},
    };
    if (!tube->indices || !tube->positions || !tube->normals || !tube->uvs[0] || !tube->joints ||
        !tube->weights)
        return false;
    for (int i = CAP_RINGS; i > 0; i--)
        add_ring(tube, segments, 0, -REEL_PI / 2 * i / CAP_RINGS);
    for (int i = 0; i <= segments * RINGS_PER_SEGMENT; i++)
        add_ring(tube, segments, (float)i / RINGS_PER_SEGMENT, 0);
    for (int i = 1; i <= CAP_RINGS; i++)
        add_ring(tube, segments, (float)segments, REEL_PI / 2 * i / CAP_RINGS);
    return true;
}

static bool fill_model(reel_model *model, int segments) {
    struct {
        reel_mesh mesh;
        reel_primitive tube;
        reel_material material;
        reel_skin skin;
    } *parts = model_alloc(model, 1, sizeof *parts);
    int count = segments + 1;
    reel_skin skin = {count, model_alloc(model, count, sizeof(int)),
                      model_alloc(model, count, sizeof(reel_mat4))};
    model->nodes = model_alloc(model, count, sizeof(reel_node));
    if (!parts || !skin.joints || !skin.inverse_binds || !model->nodes ||
        !make_tube(model, &parts->tube, segments))
        return false;
    for (int i = 0; i < count; i++) {
        model->nodes[i] = (reel_node){.name = "",
                                      .parent = -1,
                                      .file_index = i,
                                      .mesh = i == 0 ? 0 : -1,
                                      .skin = i == 0 ? 0 : -1,
                                      .light = -1,
                                      .rest = REEL_TRANSFORM_IDENTITY,
                                      .rest_matrix = REEL_MAT4_IDENTITY};
        skin.joints[i] = i;
        skin.inverse_binds[i] = REEL_MAT4_IDENTITY;
    }
    parts->skin = skin;
    parts->mesh = (reel_mesh){.name = "", .primitive_count = 1, .primitives = &parts->tube};
    parts->material = model_default_material();
    parts->material.metallic = 0;
    parts->material.roughness = 0.8f;
    model->node_count = count;
    model->mesh_count = model->material_count = model->skin_count = 1;
    model->meshes = &parts->mesh;
    model->materials = &parts->material;
    model->skins = &parts->skin;
    model->bounds = parts->tube.bounds;
    return true;
}

void world_rope_dress(reel_world *world, int index, int segments) {
    reel_model *model = model_create();
    if (!model || !fill_model(model, segments)) {
        reel_model_destroy(model);
        reel_world_fail(world, "there is no memory for a rope");
        return;
    }
    char name[40];
    snprintf(name, sizeof name, "rope of %d segments", segments);
    if (world_asset_define(world, REEL_ASSET_KIND_MODEL, name, reel_hash_text(0, name), model) !=
        WORLD_NONE)
        reel_entity_set_model(world, world_entity_handle(world, index), name);
}

void world_rope_pose(const reel_rope *rope, reel_quat turn, reel_mat4 *matrices) {
    const reel_vec3 up = {0, 1, 0};
    int count = 0;
    const reel_vec3 *points = reel_rope_points(rope, &count);
    turn = reel_quat_mul(turn, reel_quat_between(up, reel_rope_settings(rope)->to));
    for (int i = 0; i < count; i++) {
        // Each frame is the least turn from the one before, so the tube does not twist.
        reel_vec3 along = reel_vec3_sub(points[i + (i + 1 < count)], points[i - (i > 0)]);
        turn = reel_quat_normalize(
            reel_quat_mul(reel_quat_between(reel_quat_rotate(turn, up), along), turn));
        float radius = reel_rope_radius_at(rope, i);
        reel_transform joint = {
            reel_vec3_sub(points[i], points[0]), turn, {radius, radius, radius}};
        matrices[i] = reel_transform_matrix(&joint);
    }
}
