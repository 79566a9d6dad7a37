// Where particles are at an age: their launch by chance, then flight under gravity and drag.
#include "effect/batch.h"

typedef uint32_t wide_bits __attribute__((vector_size(SIMD_LANES * 4)));

typedef struct wide_vec3 {
    wide_float x, y, z;
} wide_vec3;

// What each of a particle's random numbers decides. They are made in pairs.
enum {
    DRAW_LIFE,
    DRAW_SPEED,
    DRAW_CONE,
    DRAW_AROUND,
    DRAW_AREA,
    DRAW_SIZE = DRAW_AREA + 3,
    DRAW_TILT,
    DRAW_SPIN,
    DRAW_CHANCE,
    DRAW_WANDER,
    DRAW_COUNT
};

static inline void draw_numbers(wide_bits number, uint32_t seed, wide_float *draws) {
    wide_bits start = number * 0x9e3779b9U + seed;
    for (uint32_t pair = 0; pair < DRAW_COUNT / 2; pair++) {
        wide_bits bits = start ^ (pair * 0x68bc21ebU);
        bits = (bits ^ bits >> 16) * 0x7feb352dU;
        bits = (bits ^ bits >> 15) * 0x846ca68bU;
        bits ^= bits >> 16;
        draws[2 * pair] = __builtin_convertvector((wide_int)(bits >> 16), wide_float) * 0x1p-16f;
        draws[2 * pair + 1] =
            __builtin_convertvector((wide_int)(bits & 0xffff), wide_float) * 0x1p-16f;
    }
}

static inline wide_float either_way(wide_float draw) {
    return draw * 2 - 1;
}

// The sine of a number of whole turns.
static inline wide_float sine(wide_float turns) {
    const float rounder = 0x1.8p23f;
    wide_float part = turns - ((turns + rounder) - rounder);
    wide_float x = wide_max(wide_min(part, 0.5f - part), -0.5f - part) * (float)(2 * REEL_PI);
    wide_float x2 = x * x;
    return x * (1 + x2 * (-1.0f / 6 + x2 * (1.0f / 120 + x2 * (-1.0f / 5040 + x2 / 362880))));
}

static inline wide_vec3 spread_out(reel_vec3 vector) {
    return (wide_vec3){wide_splat(vector.x), wide_splat(vector.y), wide_splat(vector.z)};
}

static inline wide_vec3 scaled(wide_vec3 a, wide_float factor) {
    return (wide_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline wide_vec3 add_scaled(wide_vec3 a, wide_vec3 b, wide_float factor) {
    return (wide_vec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline wide_vec3 cross(wide_vec3 a, wide_vec3 b) {
    return (wide_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline wide_vec3 load_vec3(float (*rows)[BATCH_SIZE], int at) {
    return (wide_vec3){wide_load(rows[0] + at), wide_load(rows[1] + at), wide_load(rows[2] + at)};
}

static inline void store_vec3(float (*rows)[BATCH_SIZE], int at, wide_vec3 vector) {
    wide_store(rows[0] + at, vector.x);
    wide_store(rows[1] + at, vector.y);
    wide_store(rows[2] + at, vector.z);
}

static inline wide_vec3 turned(particle_batch *batch, int at, wide_vec3 vector) {
    wide_vec3 axis = load_vec3(batch->rotation, at);
    wide_vec3 twice = scaled(cross(axis, vector), wide_splat(2));
    return add_scaled(add_scaled(vector, twice, wide_load(batch->rotation[3] + at)),
                      cross(axis, twice), wide_splat(1));
}

// The direction with this cosine to Y, a number of turns around it.
static inline wide_vec3 on_sphere(wide_float cosine, wide_float turns) {
    wide_float radius = wide_sqrt(wide_max(1 - cosine * cosine, wide_splat(0)));
    return (wide_vec3){radius * sine(turns), cosine, radius * sine(turns + 0.25f)};
}

static inline wide_vec3 starting_place(const reel_emitter_def *emitter, const wide_float *draws) {
    wide_vec3 unit = {draws[0] - 0.5f, draws[1] - 0.5f, draws[2] - 0.5f};
    if (!emitter->box)
        unit = scaled(on_sphere(either_way(draws[0]), draws[1]),
                      wide_sqrt(wide_sqrt(draws[2])) * 0.5f);
    return (wide_vec3){unit.x * emitter->area.x + emitter->offset.x,
                       unit.y * emitter->area.y + emitter->offset.y,
                       unit.z * emitter->area.z + emitter->offset.z};
}

static inline wide_vec3 starting_velocity(const particle_batch *batch, const wide_float *draws) {
    const reel_emitter_def *emitter = batch->emitter;
    wide_vec3 cone = on_sphere(batch->nearest + draws[DRAW_CONE] * (batch->widest - batch->nearest),
                               draws[DRAW_AROUND]);
    wide_vec3 way = scaled(spread_out(emitter->direction), cone.y);
    way = add_scaled(way, spread_out(batch->across[0]), cone.x);
    way = add_scaled(way, spread_out(batch->across[1]), cone.z);
    return scaled(way, emitter->speed * (1 + emitter->speed_vary * either_way(draws[DRAW_SPEED])));
}

// For x = drag * age: exp(-x), (1 - that) / x, and (1 - that in turn) / x.
typedef struct slowing {
    wide_float kept, coasted, pulled;
} slowing;

// A series for x / 32, doubled five times, has none of the cancellation of the formulae near 0.
static inline slowing slow_down(wide_float x) {
    const float far = 16;
    wide_float y = wide_min(x, wide_splat(far)) * (1.0f / 32);
    slowing slow;
    slow.pulled =
        0.5f - y * (1.0f / 6 - y * (1.0f / 24 - y * (1.0f / 120 - y * (1.0f / 720 - y / 5040))));
    slow.coasted = 1 - y * slow.pulled;
    slow.kept = 1 - y * slow.coasted;
    for (int i = 0; i < 5; i++) {
        slow.pulled = (slow.coasted * slow.coasted + 2 * slow.pulled) * 0.25f;
        slow.coasted *= (slow.kept + 1) * 0.5f;
        slow.kept *= slow.kept;
    }
    wide_float inverse = 1 / wide_max(x, wide_splat(far));
    slow.coasted = wide_select(x > far, inverse, slow.coasted);
    slow.pulled = wide_select(x > far, (1 - inverse) * inverse, slow.pulled);
    return slow;
}

static inline wide_vec3 wandering(wide_float turns, wide_float phase) {
    return (wide_vec3){sine(turns + phase), sine(turns * 0.77f + phase * 7) * 0.5f,
                       sine(turns * 1.21f + phase * 13)};
}

static inline void run_lanes(particle_batch *batch, int at) {
    const reel_emitter_def *emitter = batch->emitter;
    wide_bits number;
    wide_float draws[DRAW_COUNT];
    memcpy(&number, batch->number + at, sizeof number);
    draw_numbers(number, batch->seed, draws);

    wide_float age = wide_load(batch->age + at), scale = wide_splat(batch->scale);
    wide_float life = emitter->life * (1 + emitter->life_vary * either_way(draws[DRAW_LIFE]));
    wide_float share = age / life;
    wide_vec3 position =
        add_scaled(load_vec3(batch->origin, at),
                   turned(batch, at, starting_place(emitter, draws + DRAW_AREA)), scale);
    wide_vec3 velocity = add_scaled(load_vec3(batch->motion, at),
                                    turned(batch, at, starting_velocity(batch, draws)), scale);

    wide_vec3 pull = spread_out(emitter_pull(emitter, batch->scale));
    slowing slow = slow_down(age * emitter->drag);
    position = add_scaled(position, velocity, age * slow.coasted);
    position = add_scaled(position, pull, age * age * slow.pulled);
    velocity = add_scaled(scaled(velocity, slow.kept), pull, age * slow.coasted);
    if (emitter->wander > 0)
        position = add_scaled(position, wandering(age * emitter->wander_rate, draws[DRAW_WANDER]),
                              share * emitter->wander * scale);

    store_vec3(batch->position, at, position);
    store_vec3(batch->velocity, at, velocity);
    wide_store(batch->life + at, life);
    wide_store(batch->share + at, share);
    wide_store(batch->size + at, scale * (1 + emitter->size_vary * either_way(draws[DRAW_SIZE])));
    wide_store(batch->angle + at, emitter->tilt * either_way(draws[DRAW_TILT]) +
                                      emitter->spin * either_way(draws[DRAW_SPIN]) * age);
    wide_store(batch->chance + at, draws[DRAW_CHANCE]);
}

void SIMD_NAME(particle_batch_run)(particle_batch *batch) {
    for (int at = 0; at < batch->count; at += SIMD_LANES)
        run_lanes(batch, at);
}
