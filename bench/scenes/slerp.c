// The incremental slerps against a plain one, for speed and for drift.
#include <reel/memory.h>
#include <reel/random.h>
#include <reel/slerp.h>

#include "bench.h"

enum {
    ARCS = 256,
    STEPS = 1000,
    ROUNDS = 9
};

// Chebyshev's recurrence as it is usually written, which Reel does not offer.
typedef struct published_slerp {
    reel_quat value, previous;
    float twice_cosine;
} published_slerp;

// The textbook formula, with its angle worked out once.
typedef struct plain_slerp {
    reel_quat from, to;
    float angle, step, passed, inverse_sine;
} plain_slerp;

typedef struct arcs {
    reel_quat from[ARCS], to[ARCS], results[ARCS];
    int steps;
    // Unless NULL, every result is compared with the exact one.
    double *worst;
} arcs;

static double half_angle(reel_quat a, reel_quat b) {
    double chord = hypot(hypot((double)a.x - b.x, (double)a.y - b.y),
                         hypot((double)a.z - b.z, (double)a.w - b.w));
    return 2 * asin(chord / 2);
}

static plain_slerp plain_slerp_begin(reel_quat from, reel_quat to, int steps) {
    float angle = (float)half_angle(from, to);
    return (plain_slerp){from, to, angle, angle / (float)steps, 0, 1 / sinf(angle)};
}

static inline reel_quat plain_slerp_next(plain_slerp *slerp) {
    float angle = slerp->step * ++slerp->passed;
    return reel_quat_weigh(slerp->from, sinf(slerp->angle - angle) * slerp->inverse_sine, slerp->to,
                           sinf(angle) * slerp->inverse_sine);
}

static published_slerp published_slerp_begin(reel_quat from, reel_quat to, int steps) {
    reel_chebyshev_slerp start = reel_chebyshev_slerp_begin(from, to, steps);
    return (published_slerp){from, reel_quat_weigh(from, 1, start.difference, -1), 2 - start.pull};
}

static inline reel_quat published_slerp_next(published_slerp *slerp) {
    reel_quat next = reel_quat_weigh(slerp->value, slerp->twice_cosine, slerp->previous, -1);
    slerp->previous = slerp->value;
    return slerp->value = next;
}

// The chord between two quaternions counts a wrong length too.
static void note_errors(const arcs *scene, int step) {
    for (int i = 0; i < ARCS; i++) {
        reel_quat a = scene->from[i], b = scene->to[i], q = scene->results[i];
        double angle = half_angle(a, b), share = (double)step / scene->steps;
        double u = sin(angle * (1 - share)) / sin(angle), v = sin(angle * share) / sin(angle);
        double chord = hypot(hypot(u * a.x + v * b.x - q.x, u * a.y + v * b.y - q.y),
                             hypot(u * a.z + v * b.z - q.z, u * a.w + v * b.w - q.w));
        *scene->worst = fmax(*scene->worst, 2 * chord * 180 / REEL_PI);
    }
}

// Each step moves every arc on, as a tick would.
#define DEFINE_RUN(type)                                                                           \
    static void run_##type(void *context) {                                                        \
        arcs *scene = context;                                                                     \
        __typeof__(type##_begin(scene->from[0], scene->to[0], 1)) slerps[ARCS];                    \
        for (int i = 0; i < ARCS; i++)                                                             \
            slerps[i] = type##_begin(scene->from[i], scene->to[i], scene->steps);                  \
        for (int step = 1; step <= scene->steps; step++) {                                         \
            for (int i = 0; i < ARCS; i++)                                                         \
                scene->results[i] = type##_next(&slerps[i]);                                       \
            if (scene->worst)                                                                      \
                note_errors(scene, step);                                                          \
        }                                                                                          \
    }

DEFINE_RUN(plain_slerp)
DEFINE_RUN(published_slerp)
DEFINE_RUN(reel_power_slerp)
DEFINE_RUN(reel_tangent_slerp)
DEFINE_RUN(reel_complex_slerp)
DEFINE_RUN(reel_chebyshev_slerp)

static double worst_degrees(arcs scene, void (*run)(void *), int steps) {
    double worst = 0;
    scene.steps = steps;
    scene.worst = &worst;
    run(&scene);
    return worst;
}

bool bench_slerp(void) {
    static const struct {
        const char *name;
        void (*run)(void *context);
    } methods[] = {{"slerp", run_reel_chebyshev_slerp},
                   {"slerp/power", run_reel_power_slerp},
                   {"slerp/tangent", run_reel_tangent_slerp},
                   {"slerp/complex", run_reel_complex_slerp},
                   {"slerp/chebyshev-as-published", run_published_slerp}};
    arcs scene = {.steps = STEPS};
    reel_rng rng = {4};
    for (int i = 0; i < ARCS; i++) {
        float v[6];
        for (int part = 0; part < REEL_COUNT(v); part++)
            v[part] = reel_rng_range(&rng, -3, 3);
        // From 0.1 to 170 degrees, in even ratios.
        double degrees = 0.1 * pow(1700, (double)i / (ARCS - 1));
        reel_quat turn =
            reel_quat_axis_angle(reel_v3(v[3], v[4], v[5]), (float)(degrees * REEL_PI / 180));
        scene.from[i] = reel_quat_normalize(reel_quat_euler(v[0], v[1], v[2]));
        scene.to[i] = reel_quat_normalize(reel_quat_mul(turn, scene.from[i]));
    }
    for (int i = 0; i < REEL_COUNT(methods); i++) {
        bench_times times = bench_compare((bench_side){NULL, methods[i].run, &scene},
                                          (bench_side){NULL, run_plain_slerp, &scene}, ROUNDS);
        bench_report(&(bench_row){
            .name = methods[i].name,
            .peer_name = "plain slerp",
            .unit = "ns/step",
            .reel = times.reel * 1e9 / ARCS / STEPS,
            .peer = times.peer * 1e9 / ARCS / STEPS,
            .figures = {{"degrees_30", worst_degrees(scene, methods[i].run, 30)},
                        {"degrees_1000", worst_degrees(scene, methods[i].run, 1000)},
                        {"degrees_10000", worst_degrees(scene, methods[i].run, 10000)}}});
    }
    return true;
}
