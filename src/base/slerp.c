// Starts incremental slerps. Every step repeats the error of the start, so it works in doubles.
#include <reel/slerp.h>

// The great circle from a rotation, and the angle along it of one step.
typedef struct arc {
    double start[4], tangent[4], step;
} arc;

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static double normalize(double *vector) {
    double length = sqrt(dot(vector, vector));
    for (int i = 0; i < 4 && length > 0; i++)
        vector[i] /= length;
    return length;
}

static arc find_arc(reel_quat from, reel_quat to, int steps) {
    arc found = {{from.x, from.y, from.z, from.w}};
    double end[4] = {to.x, to.y, to.z, to.w};
    normalize(found.start);
    double cosine = dot(found.start, end), sign = cosine < 0 ? -1 : 1;
    for (int i = 0; i < 4; i++)
        found.tangent[i] = sign * (end[i] - cosine * found.start[i]);
    found.step = reel_atan2(normalize(found.tangent), fabs(cosine)) / (steps > 1 ? steps : 1);
    return found;
}

static reel_quat point_of(const arc *on, double start, double tangent) {
    float parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = (float)(on->start[i] * start + on->tangent[i] * tangent);
    return (reel_quat){parts[0], parts[1], parts[2], parts[3]};
}

// One minus the cosine, without the loss of that subtraction.
static double versine(double angle) {
    double half = reel_sin(angle / 2);
    return 2 * half * half;
}

reel_power_slerp reel_power_slerp_begin(reel_quat from, reel_quat to, int steps) {
    arc path = find_arc(from, to, steps);
    reel_quat start = point_of(&path, 1, 0);
    reel_quat step =
        reel_quat_mul(point_of(&path, 0, reel_sin(path.step)), reel_quat_inverse(start));
    step.w = (float)-versine(path.step);
    return (reel_power_slerp){start, step};
}

reel_tangent_slerp reel_tangent_slerp_begin(reel_quat from, reel_quat to, int steps) {
    arc path = find_arc(from, to, steps);
    return (reel_tangent_slerp){point_of(&path, 1, 0), point_of(&path, 0, 1),
                                (float)versine(path.step), (float)reel_sin(path.step)};
}

reel_complex_slerp reel_complex_slerp_begin(reel_quat from, reel_quat to, int steps) {
    arc path = find_arc(from, to, steps);
    return (reel_complex_slerp){point_of(&path, 1, 0), point_of(&path, 0, 1),
                                .versine = (float)versine(path.step),
                                .sine = (float)reel_sin(path.step)};
}

reel_chebyshev_slerp reel_chebyshev_slerp_begin(reel_quat from, reel_quat to, int steps) {
    arc path = find_arc(from, to, steps);
    return (reel_chebyshev_slerp){point_of(&path, 1, 0),
                                  point_of(&path, versine(path.step), reel_sin(path.step)),
                                  (float)(2 * versine(path.step))};
}
