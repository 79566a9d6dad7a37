// Blends the nodes of two poses.
#include "wide_math.h"

WIDE_INLINE void blend_vectors(anim_row *rows, const anim_row *other, int lane, wide_float amount) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        row_store(rows + i, lane,
                  wide_lerp(row_load(rows + i, lane), row_load(other + i, lane), amount));
}

WIDE_INLINE void blend_lanes(anim_row *block, const anim_row *other, int lane, wide_float amount) {
    blend_vectors(block + ROW_POSITION, other + ROW_POSITION, lane, amount);
    blend_vectors(block + ROW_SCALE, other + ROW_SCALE, lane, amount);
    wide_quat turned = wide_quat_slerp(rows_load_quat(block + ROW_ROTATION, lane),
                                       rows_load_quat(other + ROW_ROTATION, lane), amount);
    rows_store_quat(block + ROW_ROTATION, lane, turned);
}

// Rounding would disturb the nodes that take all or nothing, so those are copied.
static void blend_masked(anim_row *block, const anim_row *other, const anim_row *amounts) {
    anim_row blended[BLOCK_ROWS];
    memcpy(blended, block, sizeof blended);
    for (int lane = 0; lane < ROW_LANES; lane += SIMD_LANES) {
        wide_float amount = row_load(amounts, lane);
        blend_lanes(blended, other, lane, amount);
        for (int i = 0; i < BLOCK_ROWS; i++) {
            wide_float moved =
                wide_select(amount >= 1, row_load(other + i, lane), row_load(blended + i, lane));
            row_store(block + i, lane, wide_select(amount > 0, moved, row_load(block + i, lane)));
        }
    }
}

void SIMD_NAME(anim_blend)(const reel_rig *rig, anim_row *pose, const anim_row *other, float amount,
                           const float *mask) {
    int node_count = rig->model->node_count;
    for (int first = 0; first < node_count; first += ROW_LANES) {
        if (mask) {
            anim_row amounts = {0};
            for (int lane = 0; lane < ROW_LANES && first + lane < node_count; lane++)
                amounts.lanes[lane] = amount * mask[first + lane];
            blend_masked(pose, other, &amounts);
        } else {
            for (int lane = 0; lane < ROW_LANES; lane += SIMD_LANES)
                blend_lanes(pose, other, lane, wide_splat(amount));
        }
        pose += BLOCK_ROWS;
        other += BLOCK_ROWS;
    }
}
