// Moves a rope. Each substep lets the points fly freely, pulls them together and keeps them out of
// bodies.
#include "physics/motion/rope_private.h"

#define SUBSTEP_RATE 240.0f
#define MAX_TURN 0.25f
#define MAX_SPEED 300.0f
// How fast a point that is inside a body comes out, in metres a second.
#define ESCAPE_SPEED 2.0f

static void pose_tentacle(rope_solver *solver) {
    const reel_rope_def *def = &solver->rope->def;
    reel_vec3 curl = solver->input->curl;
    reel_quat turn = reel_quat_normalize(solver->input->rotation);
    reel_quat bend = reel_quat_axis_angle(curl, reel_vec3_length(curl) / (float)solver->segments);
    reel_vec3 link = reel_vec3_scale(reel_vec3_normalize(def->to), solver->rest_length);
    solver->pose[0] = reel_v3(0, 0, 0);
    for (int i = 1; i <= solver->segments; i++) {
        solver->pose[i] = reel_vec3_add(solver->pose[i - 1], reel_quat_rotate(turn, link));
        turn = reel_quat_mul(turn, bend);
        // The root is firmer than the tip, so a move runs along it as a wave.
        float share = (float)i / (float)solver->segments;
        solver->pose_springs[i] =
            reel_spring_over(def->firmness / (0.2f + 0.8f * share), 0.35, solver->seconds);
    }
}

static void fly(rope_solver *solver, float air_share) {
    reel_rope *rope = solver->rope;
    reel_vec3 fall =
        reel_vec3_scale(solver->input->gravity, rope->def.gravity_scale * solver->seconds);
    for (int i = 0; i <= solver->segments; i++) {
        reel_vec3 velocity = reel_vec3_add(
            reel_vec3_lerp(rope->velocities[i], solver->input->wind, air_share), fall);
        if (rope->def.firmness > 0 && i > 0) {
            reel_vec3 offset = reel_vec3_sub(solver->before[i], solver->before[0]);
            reel_spring_vec3(solver->pose_springs[i], &offset, &velocity, solver->pose[i]);
        }
        // A straight rope that is pushed would stand like a pillar, unless something tips it.
        if (rope->tensions[i] < 0 && rope->def.firmness == 0) {
            float tip =
                reel_min(-rope->tensions[i] / (rope->def.density * solver->rest_length), 100) *
                solver->seconds;
            reel_vec3 aside = {(float)(i % 3 - 1), 0, (float)(i % 5 - 2) / 2};
            velocity = reel_vec3_add_scaled(velocity, aside, 0.01f * tip);
        }
        solver->points[i] = reel_vec3_add_scaled(solver->before[i], velocity, solver->seconds);
    }
}

static void keep_out(rope_solver *solver, const rope_contact *contact, float seconds_left) {
    int first = contact->point, second = first + (contact->along > 0);
    float first_part = (1 - contact->along) * solver->inverse_masses[first];
    float second_part = contact->along * solver->inverse_masses[second];
    float total = (1 - contact->along) * first_part + contact->along * second_part;
    reel_vec3 normal = contact->normal;
    reel_vec3 place = reel_vec3_lerp(solver->points[first], solver->points[second], contact->along);
    float depth = contact->offset - reel_vec3_dot(contact->velocity, normal) * seconds_left -
                  reel_vec3_dot(place, normal);
    if (depth <= 0 || total <= 0.04f * (first_part + second_part))
        return;
    reel_vec3 old = reel_vec3_lerp(solver->before[first], solver->before[second], contact->along);
    reel_vec3 moved =
        reel_vec3_add_scaled(reel_vec3_sub(place, old), contact->velocity, -solver->seconds);
    float approach = -reel_vec3_dot(moved, normal);
    depth = reel_min(depth, reel_max(approach, 0) + ESCAPE_SPEED * solver->seconds);
    reel_vec3 slip = reel_vec3_add_scaled(moved, normal, approach);
    float grip = solver->rope->def.friction * depth / reel_max(reel_vec3_length(slip), 1e-12f);
    reel_vec3 shift =
        reel_vec3_add_scaled(reel_vec3_scale(normal, depth), slip, -reel_min(grip, 1));
    solver->points[first] = reel_vec3_add_scaled(solver->points[first], shift, first_part / total);
    solver->points[second] =
        reel_vec3_add_scaled(solver->points[second], shift, second_part / total);
}

static void finish_substep(rope_solver *solver) {
    float rate = 1 / solver->seconds;
    for (int i = 0; i <= solver->segments; i++) {
        reel_vec3 velocity =
            reel_vec3_scale(reel_vec3_sub(solver->points[i], solver->before[i]), rate);
        if (reel_vec3_dot(velocity, velocity) > MAX_SPEED * MAX_SPEED) {
            velocity = reel_vec3_scale(reel_vec3_normalize(velocity), MAX_SPEED);
            if (solver->inverse_masses[i] > 0)
                solver->points[i] =
                    reel_vec3_add_scaled(solver->before[i], velocity, solver->seconds);
        }
        solver->rope->velocities[i] = velocity;
        solver->before[i] = solver->points[i];
    }
}

static void prepare(rope_solver *solver, reel_rope *rope, const reel_rope_input *input,
                    float substep) {
    solver->rope = rope;
    solver->input = input;
    solver->segments = rope->def.segments;
    solver->seconds = substep;
    solver->rest_length = rope->def.length / (float)rope->def.segments;
    solver->origin = rope->points[0];
    for (int i = 0; i <= solver->segments; i++) {
        bool is_end = i == 0 || i == solver->segments;
        solver->before[i] = reel_vec3_sub(rope->points[i], solver->origin);
        bool is_held = i == 0 ? input->holds_start : is_end && input->holds_end;
        solver->inverse_masses[i] = is_held ? 0 : 1 + is_end;
    }
    if (rope->def.firmness > 0)
        pose_tentacle(solver);
}

static void lead(rope_solver *solver, int point, reel_vec3 target, int substeps_left) {
    solver->points[point] = reel_vec3_lerp(
        solver->before[point], reel_vec3_sub(target, solver->origin), 1 / (float)substeps_left);
}

// The pull is found for straight moves, so no segment should turn far in one substep.
static int count_substeps(const reel_rope *rope, const reel_rope_input *input, float seconds) {
    int last = rope->def.segments;
    float travel = 0;
    for (int i = 0; i < last; i++) {
        reel_vec3 first = reel_vec3_scale(rope->velocities[i], seconds);
        reel_vec3 second = reel_vec3_scale(rope->velocities[i + 1], seconds);
        if (i == 0 && input->holds_start)
            first = reel_vec3_sub(input->start, rope->points[0]);
        if (i + 1 == last && input->holds_end)
            second = reel_vec3_sub(input->end, rope->points[last]);
        travel = reel_max(travel, reel_vec3_distance(first, second));
    }
    float usual = reel_max(seconds * SUBSTEP_RATE - 0.01f, 1);
    float needed = travel / (MAX_TURN * rope->def.length / (float)last);
    return (int)ceilf(reel_clamp(needed, usual, 8 * usual));
}

bool reel_rope_step(reel_rope *rope, const reel_physics *physics, const reel_rope_input *input,
                    float seconds) {
    const reel_vec3 given[] = {input->start, input->end, input->curl, input->gravity, input->wind};
    for (int i = 0; i < REEL_COUNT(given); i++)
        if (!rope_point_is_in_range(given[i]))
            return false;
    if (!(seconds >= 0 && seconds <= 1))
        return false;
    if (seconds < 1e-6f)
        return true;

    int substeps = count_substeps(rope, input, seconds);
    rope_solver solver;
    prepare(&solver, rope, input, seconds / (float)substeps);
    rope_contact contacts[ROPE_MAX_CONTACTS];
    int contact_count = rope_find_contacts(rope, physics, input, seconds, contacts);
    for (int i = 0; i < contact_count; i++)
        contacts[i].offset -= reel_vec3_dot(solver.origin, contacts[i].normal);
    float air_share = 1 - (float)reel_exp(-rope->def.air_friction * solver.seconds);
    for (int left = substeps; left > 0; left--) {
        fly(&solver, air_share);
        if (input->holds_start)
            lead(&solver, 0, input->start, left);
        if (input->holds_end)
            lead(&solver, solver.segments, input->end, left);
        rope_pull(&solver);
        for (int i = 0; i < contact_count; i++)
            keep_out(&solver, &contacts[i], (float)(left - 1) * solver.seconds);
        finish_substep(&solver);
    }
    for (int i = 0; i <= solver.segments; i++)
        rope->points[i] = reel_vec3_add(solver.before[i], solver.origin);
    return true;
}
