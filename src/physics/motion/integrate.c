#include <reel/integrate.h>

#include <string.h>

// A Runge-Kutta method in which each stage looks ahead along the rates of the stage before.
typedef struct tableau {
    int stages;
    double ahead[4], weights[4];
} tableau;

static const tableau tableaus[] = {
    [REEL_INTEGRATOR_RK4] = {4, {0, 0.5, 0.5, 1}, {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}},
    [REEL_INTEGRATOR_MIDPOINT] = {2, {0, 0.5}, {0, 1}},
    [REEL_INTEGRATOR_EULER] = {1, {0}, {1}},
};

bool reel_integrate(reel_integrator method, reel_rates rates, void *context, double *state,
                    int count, double time, double seconds, reel_error *error) {
    if ((unsigned)method > REEL_INTEGRATOR_EULER)
        return reel_fail(error, "there is no integrator numbered %d", (int)method);
    if (count < 0 || count > REEL_MAX_INTEGRATED)
        return reel_fail(error, "a state holds 0 to %d numbers, not %d", REEL_MAX_INTEGRATED,
                         count);
    const tableau *table = &tableaus[method];
    double trial[REEL_MAX_INTEGRATED], slope[REEL_MAX_INTEGRATED], result[REEL_MAX_INTEGRATED];
    size_t size = (size_t)count * sizeof(double);
    memset(slope, 0, size);
    memcpy(result, state, size);
    for (int stage = 0; stage < table->stages; stage++) {
        double ahead = table->ahead[stage] * seconds;
        for (int i = 0; i < count; i++)
            trial[i] = state[i] + slope[i] * ahead;
        rates(context, time + ahead, trial, slope);
        for (int i = 0; i < count; i++)
            result[i] += slope[i] * table->weights[stage] * seconds;
    }
    for (int i = 0; i < count; i++)
        if (!isfinite(result[i]))
            return reel_fail(error, "the motion is no longer finite at time %g", time);
    memcpy(state, result, size);
    return true;
}

typedef struct point_motion {
    reel_acceleration acceleration;
    void *context;
} point_motion;

static reel_vec3 to_vector(const double *numbers) {
    return reel_v3((float)numbers[0], (float)numbers[1], (float)numbers[2]);
}

static void point_rates(void *context, double time, const double *state, double *rates) {
    const point_motion *motion = context;
    reel_vec3 pull =
        motion->acceleration(motion->context, time, to_vector(state), to_vector(state + 3));
    const double result[] = {state[3], state[4], state[5], pull.x, pull.y, pull.z};
    memcpy(rates, result, sizeof result);
}

bool reel_integrate_point(reel_integrator method, reel_acceleration acceleration, void *context,
                          reel_vec3 *position, reel_vec3 *velocity, double time, double seconds,
                          reel_error *error) {
    point_motion motion = {acceleration, context};
    double state[] = {position->x, position->y, position->z, velocity->x, velocity->y, velocity->z};
    if (!reel_integrate(method, point_rates, &motion, state, 6, time, seconds, error))
        return false;
    if (!reel_vec3_is_finite(to_vector(state)) || !reel_vec3_is_finite(to_vector(state + 3)))
        return reel_fail(error, "the motion is too large for a vector at time %g", time);
    *position = to_vector(state);
    *velocity = to_vector(state + 3);
    return true;
}
