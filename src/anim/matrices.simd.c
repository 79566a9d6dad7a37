// Takes a pose to model space.
#include "wide_math.h"

// One column of a matrix.
typedef float column __attribute__((vector_size(16)));

typedef struct columns {
    column x, y, z, origin;
} columns;

// The three scaled axes of each node of a block, in its parent's space.
static inline void find_axes(const anim_row *block, anim_row *axes) {
    for (int lane = 0; lane < ROW_LANES; lane += SIMD_LANES) {
        wide_quat q = rows_load_quat(block + ROW_ROTATION, lane);
        wide_vec3 scale = rows_load_vec3(block + ROW_SCALE, lane);
        wide_float x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
        wide_float xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
        wide_float xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
        wide_float wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
        row_store(axes + 0, lane, (1 - (yy + zz)) * scale.x);
        row_store(axes + 1, lane, (xy + wz) * scale.x);
        row_store(axes + 2, lane, (xz - wy) * scale.x);
        row_store(axes + 3, lane, (xy - wz) * scale.y);
        row_store(axes + 4, lane, (1 - (xx + zz)) * scale.y);
        row_store(axes + 5, lane, (yz + wx) * scale.y);
        row_store(axes + 6, lane, (xz + wy) * scale.z);
        row_store(axes + 7, lane, (yz - wx) * scale.z);
        row_store(axes + 8, lane, (1 - (xx + yy)) * scale.z);
    }
}

WIDE_INLINE column load_column(const reel_mat4 *matrix, int index) {
    column loaded;
    memcpy(&loaded, matrix->m + 4 * index, sizeof loaded);
    return loaded;
}

WIDE_INLINE columns load_matrix(const reel_mat4 *matrix) {
    return (columns){load_column(matrix, 0), load_column(matrix, 1), load_column(matrix, 2),
                     load_column(matrix, 3)};
}

WIDE_INLINE void store_matrix(reel_mat4 *matrix, columns stored) {
    memcpy(matrix->m, &stored.x, sizeof(column));
    memcpy(matrix->m + 4, &stored.y, sizeof(column));
    memcpy(matrix->m + 8, &stored.z, sizeof(column));
    memcpy(matrix->m + 12, &stored.origin, sizeof(column));
}

WIDE_INLINE column turn(columns parent, const anim_row *vector, int lane) {
    return parent.x * vector[0].lanes[lane] + parent.y * vector[1].lanes[lane] +
           parent.z * vector[2].lanes[lane];
}

void SIMD_NAME(anim_matrices)(const reel_rig *rig, const anim_row *pose, reel_mat4 *matrices) {
    static const reel_mat4 identity = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    int node_count = rig->model->node_count;
    const int *parents = rig->parents;
    columns last = load_matrix(&identity);
    for (int first = 0; first < node_count; first += ROW_LANES, pose += BLOCK_ROWS) {
        anim_row axes[9];
        find_axes(pose, axes);
        int count = node_count - first < ROW_LANES ? node_count - first : ROW_LANES;
        for (int lane = 0; lane < count; lane++) {
            // Most nodes follow their parent, whose matrix is then still in registers.
            int node = first + lane;
            if (parents[node] != node - 1)
                last = load_matrix(parents[node] < 0 ? &identity : &matrices[parents[node]]);
            last = (columns){turn(last, axes, lane), turn(last, axes + 3, lane),
                             turn(last, axes + 6, lane),
                             turn(last, pose + ROW_POSITION, lane) + last.origin};
            store_matrix(&matrices[node], last);
        }
    }
}
