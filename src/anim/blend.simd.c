// Blends and adds the nodes of poses.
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

// Fills in the amounts of the block that starts at node `first`; false if all are 0.
static bool find_amounts(const reel_rig *rig, int first, float amount, const float *mask,
                         anim_row *amounts) {
    *amounts = (anim_row){0};
    bool has_any = false;
    for (int lane = 0; lane < ROW_LANES && first + lane < rig->model->node_count; lane++) {
        amounts->lanes[lane] = mask ? amount * mask[first + lane] : amount;
        has_any |= amounts->lanes[lane] > 0;
    }
    return has_any;
}

void SIMD_NAME(anim_blend)(const reel_rig *rig, anim_row *pose, const anim_row *other, float amount,
                           const float *mask) {
    int node_count = rig->model->node_count;
    for (int first = 0; first < node_count; first += ROW_LANES) {
        anim_row amounts;
        if (!mask) {
            for (int lane = 0; lane < ROW_LANES; lane += SIMD_LANES)
                blend_lanes(pose, other, lane, wide_splat(amount));
        } else if (find_amounts(rig, first, amount, mask, &amounts)) {
            blend_masked(pose, other, &amounts);
        }
        pose += BLOCK_ROWS;
        other += BLOCK_ROWS;
    }
}

// Writes a block with the whole difference added.
static void add_block(anim_row *sum, const anim_row *block, const anim_row *other,
                      const anim_row *reference) {
    for (int lane = 0; lane < ROW_LANES; lane += SIMD_LANES) {
        for (int i = 0; i < BLOCK_ROWS; i++)
            row_store(sum + i, lane,
                      row_load(block + i, lane) +
                          (row_load(other + i, lane) - row_load(reference + i, lane)));
        wide_quat undone = rows_load_quat(reference + ROW_ROTATION, lane);
        undone.w = -undone.w;
        wide_quat change = wide_quat_mul(undone, rows_load_quat(other + ROW_ROTATION, lane));
        wide_quat turned = wide_quat_mul(rows_load_quat(block + ROW_ROTATION, lane), change);
        rows_store_quat(sum + ROW_ROTATION, lane, wide_quat_normalize(turned));
    }
}

void SIMD_NAME(anim_add)(const reel_rig *rig, anim_row *pose, const anim_row *other,
                         const anim_row *reference, float amount, const float *mask) {
    for (int block = 0; block < rig->block_count; block++) {
        anim_row amounts, sum[BLOCK_ROWS];
        int row = block * BLOCK_ROWS;
        if (!find_amounts(rig, block * ROW_LANES, amount, mask, &amounts))
            continue;
        add_block(sum, pose + row, other + row, reference + row);
        blend_masked(pose + row, sum, &amounts);
    }
}
