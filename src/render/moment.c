#include "moment.h"

#include <string.h>

const reel_picture_item *moment_find_before(const reel_frame *frame, const reel_picture_item *item,
                                            int *cursor) {
    const reel_picture *previous = frame->previous;
    if (!previous || frame->blend >= 1 || item->flags & REEL_ITEM_FLAG_CUT)
        return NULL;
    while (*cursor < previous->item_count && previous->items[*cursor].key < item->key)
        ++*cursor;
    bool found = *cursor < previous->item_count && previous->items[*cursor].key == item->key;
    return found ? &previous->items[*cursor] : NULL;
}

static reel_quat turn_between(reel_quat from, reel_quat to, float blend) {
    // Up to 23 degrees apart, a straight line is within 0.02 degrees of the arc.
    float cosine = reel_quat_dot(from, to);
    if (fabsf(cosine) < 0.98f)
        return reel_quat_slerp(from, to, blend);
    float keep = cosine < 0 ? blend - 1 : 1 - blend;
    return reel_quat_normalize(
        (reel_quat){from.x * keep + to.x * blend, from.y * keep + to.y * blend,
                    from.z * keep + to.z * blend, from.w * keep + to.w * blend});
}

static reel_mat4 place(const reel_picture_item *item, const reel_picture_item *before, float blend,
                       reel_vec3 origin) {
    reel_transform now = item->transform;
    now.position = reel_vec3_sub(now.position, origin);
    if (before) {
        const reel_transform *from = &before->transform;
        now.position = reel_vec3_lerp(reel_vec3_sub(from->position, origin), now.position, blend);
        now.rotation = turn_between(from->rotation, now.rotation, blend);
        // A flip has no way between that does not pass through nothing.
        reel_vec3 signs = reel_vec3_mul(from->scale, now.scale);
        if (signs.x >= 0 && signs.y >= 0 && signs.z >= 0)
            now.scale = reel_vec3_lerp(from->scale, now.scale, blend);
    }
    return reel_transform_matrix(&now);
}

static bool is_within(const reel_picture *picture, const reel_picture_item *item,
                      const reel_model *model) {
    return (item->material_count <= 0 ||
            (item->first_material >= 0 &&
             item->first_material <= picture->material_count - item->material_count)) &&
           (item->first_matrix < 0 ||
            item->first_matrix <= picture->matrix_count - model->node_count) &&
           (item->first_weight < 0 ||
            item->first_weight <= picture->weight_count - model->weight_count) &&
           (item->first_node_tint < 0 ||
            item->first_node_tint <= picture->node_tint_count - model->node_count);
}

static const float *weights_of(const reel_picture *picture, const reel_picture_item *item,
                               const reel_model *model) {
    bool own = item->first_weight >= 0 && model->weight_count > 0;
    return own ? picture->weights + item->first_weight : model->weights;
}

bool moment_init(item_moment *moment, const reel_frame *frame, const reel_picture_item *item,
                 const reel_picture_item *before, const reel_model *model, reel_vec3 origin,
                 reel_error *error) {
    const reel_picture *current = frame->current;
    if (!is_within(current, item, model))
        return reel_fail(error,
                         "picture: the matrices, weights, materials or node tints of item %d reach "
                         "past the end of their array",
                         (int)(item - current->items));
    *moment = (item_moment){.item = item,
                            .model = model,
                            .placement = place(item, before, frame->blend, origin),
                            .blend = frame->blend,
                            .weights = weights_of(current, item, model)};
    if (item->first_matrix >= 0)
        moment->matrices = current->matrices + item->first_matrix;
    if (item->first_node_tint >= 0)
        moment->node_tints = current->node_tints + item->first_node_tint;
    if (before && before->model == item->model && is_within(frame->previous, before, model)) {
        moment->weights_before = weights_of(frame->previous, before, model);
        if (before->first_matrix >= 0)
            moment->matrices_before = frame->previous->matrices + before->first_matrix;
    }
    return true;
}

// Moves each axis in a straight line and gives it back its length, so that what turns does not
// shrink. That is much cheaper than taking both matrices apart, and keeps shear.
static reel_mat4 matrix_between(const reel_mat4 *from, const reel_mat4 *to, float blend) {
    reel_mat4 result = *to;
    for (int column = 0; column < 4; column++) {
        reel_vec3 start, end;
        memcpy(&start, from->m + column * 4, sizeof start);
        memcpy(&end, to->m + column * 4, sizeof end);
        reel_vec3 axis = reel_vec3_lerp(start, end, blend);
        if (column < 3) {
            if (reel_vec3_dot(start, end) < 0) // over a quarter turn in a tick is a jump
                return *to;
            float length = reel_lerp(reel_vec3_length(start), reel_vec3_length(end), blend);
            axis = reel_vec3_scale(reel_vec3_normalize(axis), length);
        }
        memcpy(result.m + column * 4, &axis, sizeof axis);
    }
    return result;
}

reel_mat4 moment_node(const item_moment *moment, int node) {
    if (!moment->matrices)
        return moment->model->nodes[node].rest_matrix;
    if (!moment->matrices_before)
        return moment->matrices[node];
    return matrix_between(&moment->matrices_before[node], &moment->matrices[node], moment->blend);
}

float moment_weight(const item_moment *moment, int index) {
    if (!moment->weights_before)
        return moment->weights[index];
    return reel_lerp(moment->weights_before[index], moment->weights[index], moment->blend);
}
