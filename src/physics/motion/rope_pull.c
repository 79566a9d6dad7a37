// Finds the pull of all a rope's springs at once, by Newton's method on an implicit step, so that
// no stiffness is too great for the step. Each point is tied only to its neighbours, which makes
// the system block tridiagonal. Doubles, because springs may be a billion times stiffer than
// inertia.
#include <string.h>

#include "physics/motion/rope_private.h"

enum {
    MAX_ROUNDS = 6
};

// Everything is divided by an inner point's mass over the squared substep.
typedef struct spring_row {
    reel_vec3 direction;
    double stretch;
    // How the spring's force changes as its ends part.
    double matrix[3][3];
    // After elimination, the point moves by `solved[.][3]` plus `solved[.][0..2]` times the next.
    double solved[3][4];
} spring_row;

typedef struct spring_system {
    rope_solver *solver;
    double stiffness, newtons;
    // Where the points would be without the springs.
    reel_vec3 free[ROPE_MAX_POINTS];
    reel_vec3 moves[ROPE_MAX_POINTS];
    spring_row rows[ROPE_MAX_POINTS];
} spring_system;

static void linearise(spring_system *system, int segment) {
    const rope_solver *solver = system->solver;
    spring_row *row = &system->rows[segment];
    float friction = solver->rope->def.spring_friction;
    reel_vec3 span = reel_vec3_sub(solver->points[segment + 1], solver->points[segment]);
    float length = reel_vec3_length(span);
    float old_length = reel_vec3_distance(solver->before[segment + 1], solver->before[segment]);
    row->direction = length > 1e-9f ? reel_vec3_scale(span, 1 / length) : reel_v3(0, -1, 0);
    row->stretch = length - reel_lerp(solver->rest_length, old_length,
                                      friction / (friction + solver->seconds));
    // A taut spring also resists a sideways move, with its tension over its length.
    double tension = fabsf(solver->rope->tensions[segment]) / system->newtons;
    double sideways = tension / reel_max(length, solver->rest_length);
    const double along[] = {row->direction.x, row->direction.y, row->direction.z};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            row->matrix[i][j] = (system->stiffness - sideways) * along[i] * along[j] +
                                (i == j ? sideways * (1 + 1e-6) : 0);
}

// Solves `matrix * x = sides` in place. The matrix is positive definite, so it needs no pivoting.
static void solve_block(double matrix[3][3], double sides[3][4]) {
    for (int pivot = 0; pivot < 3; pivot++) {
        double scale = 1 / matrix[pivot][pivot];
        for (int j = pivot + 1; j < 3; j++)
            matrix[pivot][j] *= scale;
        for (int j = 0; j < 4; j++)
            sides[pivot][j] *= scale;
        for (int i = 0; i < 3; i++) {
            double factor = i == pivot ? 0 : matrix[i][pivot];
            for (int j = pivot + 1; j < 3; j++)
                matrix[i][j] -= factor * matrix[pivot][j];
            for (int j = 0; j < 4; j++)
                sides[i][j] -= factor * sides[pivot][j];
        }
    }
}

static void eliminate(spring_system *system, int point) {
    static const spring_row no_spring;
    const rope_solver *solver = system->solver;
    spring_row *row = &system->rows[point];
    const spring_row *above = point > 0 ? row - 1 : &no_spring;
    if (solver->inverse_masses[point] == 0) {
        memset(row->solved, 0, sizeof row->solved);
        return;
    }
    double mass = 1 / solver->inverse_masses[point], matrix[3][3];
    reel_vec3 lag = reel_vec3_sub(system->free[point], solver->points[point]);
    double pull = system->stiffness * row->stretch, pull_above = system->stiffness * above->stretch;
    const double force[] = {
        mass * lag.x + pull * row->direction.x - pull_above * above->direction.x,
        mass * lag.y + pull * row->direction.y - pull_above * above->direction.y,
        mass * lag.z + pull * row->direction.z - pull_above * above->direction.z,
    };
    for (int i = 0; i < 3; i++) {
        double passed[4];
        for (int j = 0; j < 4; j++)
            passed[j] = above->matrix[i][0] * above->solved[0][j] +
                        above->matrix[i][1] * above->solved[1][j] +
                        above->matrix[i][2] * above->solved[2][j];
        for (int j = 0; j < 3; j++) {
            matrix[i][j] =
                row->matrix[i][j] + above->matrix[i][j] - passed[j] + (i == j ? mass : 0);
            row->solved[i][j] = row->matrix[i][j];
        }
        row->solved[i][3] = force[i] + passed[3];
    }
    solve_block(matrix, row->solved);
}

// Fills in the moves and the tensions, and returns the most that a segment would turn.
static float substitute(spring_system *system) {
    rope_solver *solver = system->solver;
    double next[3] = {0, 0, 0}, most_squared = 0;
    for (int point = solver->segments; point >= 0; point--) {
        const spring_row *row = &system->rows[point];
        double move[3], parting[3];
        for (int i = 0; i < 3; i++) {
            const double *solved = row->solved[i];
            move[i] = solved[3] + solved[0] * next[0] + solved[1] * next[1] + solved[2] * next[2];
            parting[i] = next[i] - move[i];
        }
        memcpy(next, move, sizeof next);
        system->moves[point] = reel_v3((float)move[0], (float)move[1], (float)move[2]);
        if (point == solver->segments)
            continue;
        double along = parting[0] * row->direction.x + parting[1] * row->direction.y +
                       parting[2] * row->direction.z;
        double squared =
            parting[0] * parting[0] + parting[1] * parting[1] + parting[2] * parting[2];
        if (squared - along * along > most_squared)
            most_squared = squared - along * along;
        solver->rope->tensions[point] =
            (float)(system->stiffness * (row->stretch + along) * system->newtons);
    }
    return (float)sqrt(most_squared) / solver->rest_length;
}

void rope_pull(rope_solver *solver) {
    const reel_rope_def *def = &solver->rope->def;
    spring_system system;
    system.solver = solver;
    system.newtons = (double)def->density * solver->rest_length / solver->seconds / solver->seconds;
    double stiffness = def->stiffness * (1.0 + def->spring_friction / solver->seconds);
    system.stiffness = fmin(stiffness / solver->rest_length / system.newtons, 1e7);
    system.rows[solver->segments] = (spring_row){0};
    memcpy(system.free, solver->points, (size_t)(solver->segments + 1) * sizeof(reel_vec3));
    for (int round = 0; round < MAX_ROUNDS; round++) {
        for (int i = 0; i < solver->segments; i++)
            linearise(&system, i);
        for (int i = 0; i <= solver->segments; i++)
            eliminate(&system, i);
        // The moves hold only for small turns; the next round knows the tensions better.
        float turn = substitute(&system), share = turn > 0.5f ? 0.5f / turn : 1;
        for (int i = 0; i <= solver->segments; i++)
            solver->points[i] = reel_vec3_add_scaled(solver->points[i], system.moves[i], share);
        if (turn < 0.1f)
            return;
    }
}
