// Finds which vertices belong to which limb, and fits a shape to them.
#include "doll.h"

// More points than this from one primitive add nothing.
#define MOST_POINTS 6000
// Points more than this many standard deviations from the middle are hair or spikes.
#define OUTLIER 2.0f
// No shape is thinner than this part of the whole model.
#define THINNEST 0.035f

static bool add_point(flesh *found, reel_vec3 position, int node, bool is_prop) {
    if (!REEL_RESERVE(NULL, found->points, found->capacity, found->count + 1))
        return false;
    if (reel_vec3_is_finite(position))
        found->points[found->count++] = (flesh_point){position, node, is_prop};
    return true;
}

static bool add_primitive(flesh *found, const reel_model *model, int node,
                          const reel_primitive *primitive) {
    int skin_index = primitive->influences > 0 ? model->nodes[node].skin : -1;
    int stride = primitive->vertex_count / MOST_POINTS + 1;
    for (int vertex = 0; vertex < primitive->vertex_count; vertex += stride) {
        reel_vec3 position = primitive->positions[vertex];
        int owner = node;
        if (skin_index >= 0) {
            const reel_skin *skin = &model->skins[skin_index];
            int joint = primitive->joints[(size_t)vertex * primitive->influences];
            position = reel_mat4_point(&skin->inverse_binds[joint], position);
            owner = skin->joints[joint];
        }
        position = reel_mat4_point(&model->nodes[owner].rest_matrix, position);
        if (!add_point(found, position, owner, skin_index < 0 && model->skin_count > 0))
            return false;
    }
    return true;
}

static bool add_bones(flesh *found, const reel_model *model) {
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        if (parent < 0)
            continue;
        reel_vec3 from = reel_mat4_point(&model->nodes[parent].rest_matrix, reel_v3(0, 0, 0));
        reel_vec3 to = reel_mat4_point(&model->nodes[node].rest_matrix, reel_v3(0, 0, 0));
        for (int step = 0; step <= 4; step++)
            if (!add_point(found, reel_vec3_lerp(from, to, (float)step / 4), parent, false))
                return false;
    }
    return true;
}

bool flesh_gather(const reel_model *model, flesh *found) {
    for (int node = 0; node < model->node_count; node++) {
        int mesh = model->nodes[node].mesh;
        for (int i = 0; mesh >= 0 && i < model->meshes[mesh].primitive_count; i++)
            if (!add_primitive(found, model, node, &model->meshes[mesh].primitives[i]))
                return false;
    }
    return found->count > 0 || add_bones(found, model);
}

typedef struct spread {
    int count;
    reel_bounds bounds;
    reel_vec3 mean, deviation;
} spread;

// The points of a limb, from its origin and along the axes of its shape.
static spread measure(const flesh *found, const reel_ragdoll_plan *plan, int index,
                      bool takes_props) {
    const limb_plan *limb = &plan->limbs[index];
    spread result = {.bounds = REEL_BOUNDS_EMPTY};
    reel_vec3 sum = {0}, squares = {0};
    for (const flesh_point *point = found->points; point < found->points + found->count; point++) {
        if (plan->node_limbs[point->node] != index || (point->is_prop && !takes_props))
            continue;
        reel_vec3 local =
            unrotate(limb->shape_rotation, reel_vec3_sub(point->position, limb->origin));
        result.count++;
        result.bounds = reel_bounds_add(result.bounds, local);
        sum = reel_vec3_add(sum, local);
        squares = reel_vec3_add(squares, reel_vec3_mul(local, local));
    }
    if (result.count == 0)
        return (spread){0};
    result.mean = reel_vec3_scale(sum, 1 / (float)result.count);
    reel_vec3 variance = reel_vec3_sub(reel_vec3_scale(squares, 1 / (float)result.count),
                                       reel_vec3_mul(result.mean, result.mean));
    variance = reel_vec3_max(variance, reel_v3(0, 0, 0));
    result.deviation = reel_v3(sqrtf(variance.x), sqrtf(variance.y), sqrtf(variance.z));
    return result;
}

// A limb reaches at least to the joints of those that hang from it, or it would leave gaps.
static reel_bounds reach_children(const reel_ragdoll_plan *plan, int index, reel_bounds box) {
    const limb_plan *limb = &plan->limbs[index];
    for (const limb_plan *child = limb + 1; child < plan->limbs + plan->limb_count; child++) {
        if (child->parent != index || child->role == ROLE_OTHER)
            continue;
        float along = unrotate(limb->shape_rotation, reel_vec3_sub(child->origin, limb->origin)).y;
        box.min.y = reel_min(box.min.y, along);
        box.max.y = reel_max(box.max.y, child->role == ROLE_FOOT ? along * 0.8f : along);
    }
    return box;
}

void flesh_fit_limb(const flesh *found, reel_ragdoll_plan *plan, int index) {
    limb_plan *limb = &plan->limbs[index];
    bool is_box = limb->role == ROLE_TRUNK || limb->role == ROLE_FOOT;
    limb->shape_rotation = plan->axes;
    spread points = measure(found, plan, index, true);
    if (limb->role == ROLE_OTHER) {
        reel_vec3 reach = reel_vec3_normalize(reel_quat_rotate(plan->axes, points.mean));
        limb->direction = reel_vec3_length(reach) > 0 ? reach : UP;
        is_box = index == 0;
    }
    if (!is_box)
        limb->shape_rotation = reel_quat_between(UP, limb->direction);
    points = measure(found, plan, index, limb->role == ROLE_HEAD);
    if (points.count == 0)
        points = measure(found, plan, index, true);

    reel_bounds box = {reel_vec3_max(points.bounds.min,
                                     reel_vec3_add_scaled(points.mean, points.deviation, -OUTLIER)),
                       reel_vec3_min(points.bounds.max,
                                     reel_vec3_add_scaled(points.mean, points.deviation, OUTLIER))};
    box = reach_children(plan, index, box);
    float least = THINNEST * plan->size;
    limb->size = reel_vec3_max(reel_vec3_sub(box.max, box.min), reel_v3(least, least, least));
    limb->middle = reel_quat_rotate(limb->shape_rotation, reel_vec3_lerp(box.min, box.max, 0.5f));
    limb->shape = is_box ? REEL_COLLIDER_SHAPE_BOX : REEL_COLLIDER_SHAPE_CAPSULE;
    if (is_box) {
        // A box's corners stand out from what is round.
        limb->size = reel_vec3_scale(limb->size, 0.9f);
    } else {
        float width = reel_max(0.45f * (limb->size.x + limb->size.z), least);
        limb->size = reel_v3(width, reel_max(limb->size.y, width), width);
    }
}
