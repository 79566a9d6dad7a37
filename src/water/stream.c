// A tank whose pressure falls with its level. As in Torricelli's law, the speed of the jet and the
// flow both go with the root of the pressure.
#include <reel/stream.h>

#include <stdlib.h>

#include <reel/hash.h>
#include <reel/random.h>

#include "base/internal.h"
#include "reel_fields.h"

// How long a burst or a gap of a sputtering stream lasts, in seconds.
#define SHORTEST_SPURT 0.03f
#define LONGEST_SPURT 0.14f
// What an all but empty tank does: the chance of a gap, the most speed that a burst loses, and
// the angle that is added to its spread.
#define MOST_GAPS 0.75f
#define MOST_LOSS 0.35f
#define MOST_SCATTER 0.08f

struct reel_stream {
    reel_arena *arena;
    reel_stream_def def;
    reel_rng rng;
    double amount;
    reel_color color;
    // The nozzle at the end of the last step.
    reel_vec3 position, direction;
    bool is_placed, is_flowing;
    // The time until the next droplet.
    float wait;
    // The time that is left of this burst or gap, and the part of the speed that it has.
    float spurt_left, spurt;
    reel_droplet *droplets;
    int count, capacity;
};

bool reel_stream_configure(reel_stream *stream, const reel_stream_def *def, reel_error *error) {
    reel_stream_def settings = def ? *def : (reel_stream_def){0};
    if (!reel_fields_resolve(&reel_stream_def_fields, &settings, error))
        return false;
    settings.look = settings.splash = NULL;
    const reel_color old = stream->def.color, new = settings.color;
    if (old.r != new.r || old.g != new.g || old.b != new.b || old.a != new.a)
        stream->color = new;
    stream->def = settings;
    if (settings.bottomless || stream->amount > settings.capacity)
        stream->amount = settings.capacity;
    return true;
}

reel_stream *reel_stream_create(reel_arena *arena, const reel_stream_def *def, uint64_t seed,
                                reel_error *error) {
    reel_stream made = {.arena = arena, .rng = {seed}, .amount = INFINITY};
    if (!reel_stream_configure(&made, def, error))
        return NULL;
    reel_stream *stream = arena ? reel_arena_alloc(arena, sizeof *stream) : malloc(sizeof *stream);
    if (stream)
        *stream = made;
    else
        reel_arena_fail(arena, error);
    return stream;
}

void reel_stream_destroy(reel_stream *stream) {
    if (stream && stream->arena) {
        reel_arena_free(stream->arena, stream->droplets,
                        (size_t)stream->capacity * sizeof *stream->droplets);
        reel_arena_free(stream->arena, stream, sizeof *stream);
    } else if (stream) {
        free(stream->droplets);
        free(stream);
    }
}

const reel_stream_def *reel_stream_settings(const reel_stream *stream) {
    return &stream->def;
}

static float level_of(const reel_stream *stream) {
    return (float)(stream->amount / stream->def.capacity);
}

// The part of its full speed that the pressure gives.
static float vigour_of(const reel_stream *stream) {
    return sqrtf(reel_lerp(stream->def.weakest * stream->def.weakest, 1, level_of(stream)));
}

// From 0 for a steady stream to 1 for the last drop.
static float sputter_of(const reel_stream *stream) {
    float level = level_of(stream);
    return level < stream->def.sputter ? 1 - level / stream->def.sputter : 0;
}

// Exact for a steady pull and drag, so that the arc does not depend on the length of a step.
static void fly(reel_droplet *droplet, reel_vec3 pull, float drag, float seconds) {
    double x = drag * seconds, kept = x > 0 ? reel_exp(-x) : 1;
    double coasted = x > 1e-4 ? (1 - kept) / x : 1 - x / 2;
    double pulled = x > 1e-4 ? (1 - coasted) / x : 0.5 - x / 6;
    reel_vec3 moved = reel_vec3_scale(droplet->velocity, (float)(seconds * coasted));
    moved = reel_vec3_add_scaled(moved, pull, (float)(seconds * seconds * pulled));
    droplet->before = droplet->position;
    droplet->position = reel_vec3_add(droplet->position, moved);
    droplet->velocity = reel_vec3_add_scaled(reel_vec3_scale(droplet->velocity, (float)kept), pull,
                                             (float)(seconds * coasted));
    droplet->age += seconds;
}

static void advance_spurt(reel_stream *stream, float seconds) {
    float sputter = sputter_of(stream);
    stream->spurt_left = sputter > 0 ? stream->spurt_left - seconds : 0;
    if (sputter == 0) {
        stream->spurt = 1;
    } else if (stream->spurt_left <= 0) {
        stream->spurt_left = reel_rng_range(&stream->rng, SHORTEST_SPURT, LONGEST_SPURT);
        stream->spurt = 1 - reel_rng_range(&stream->rng, 0, MOST_LOSS * sputter);
        if (reel_rng_unit(&stream->rng) < MOST_GAPS * sputter)
            stream->spurt = 0;
    }
}

static reel_vec3 scatter(reel_stream *stream, reel_vec3 direction) {
    float widest = stream->def.spread + MOST_SCATTER * sputter_of(stream);
    double tilt = widest * sqrt(reel_rng_unit(&stream->rng));
    double around = 2 * REEL_PI * reel_rng_unit(&stream->rng), aside = reel_sin(tilt);
    reel_vec3 way = {(float)(aside * reel_cos(around)), (float)(aside * reel_sin(around)),
                     (float)reel_cos(tilt)};
    return reel_quat_rotate(reel_quat_between(reel_v3(0, 0, 1), direction), way);
}

// A droplet that leaves at a part of the step, from where the nozzle was then.
static reel_droplet release(reel_stream *stream, const reel_stream_input *input, float part,
                            float seconds) {
    const reel_stream_def *def = &stream->def;
    float vigour = vigour_of(stream) * stream->spurt;
    reel_vec3 direction = reel_vec3_normalize(
        reel_vec3_lerp(stream->direction, reel_vec3_normalize(input->direction), part));
    reel_droplet droplet = {.position = reel_vec3_lerp(stream->position, input->position, part),
                            .color = stream->color,
                            .amount = (float)fmin(def->flow * vigour / def->rate, stream->amount)};
    droplet.chance = reel_rng_range(&stream->rng, 0, 0.999f);
    droplet.velocity = reel_vec3_add_scaled(
        reel_vec3_scale(scatter(stream, direction), def->speed * vigour),
        reel_vec3_sub(input->position, stream->position), def->inherit / seconds);
    if (!def->bottomless)
        stream->amount = stream->amount - droplet.amount > 1e-7 * droplet.amount
                             ? stream->amount - droplet.amount
                             : 0;
    return droplet;
}

static bool pour(reel_stream *stream, const reel_stream_input *input, reel_vec3 pull,
                 float seconds) {
    const float interval = 1 / stream->def.rate;
    stream->is_flowing = false;
    while (input->is_open && stream->amount > 0 && stream->wait < seconds) {
        float moment = stream->wait;
        stream->wait += interval;
        advance_spurt(stream, interval);
        if (stream->spurt == 0)
            continue;
        if (!REEL_RESERVE(stream->arena, stream->droplets, stream->capacity, stream->count + 1))
            return false;
        reel_droplet *droplet = &stream->droplets[stream->count++];
        *droplet = release(stream, input, moment / seconds, seconds);
        fly(droplet, pull, stream->def.drag, seconds - moment);
        stream->is_flowing = true;
    }
    stream->wait = reel_max(stream->wait - seconds, 0);
    return true;
}

bool reel_stream_step(reel_stream *stream, const reel_stream_input *input, float seconds) {
    if (!reel_vec3_is_finite(input->position) || !reel_vec3_is_finite(input->direction) ||
        !reel_vec3_is_finite(input->gravity) || !isfinite(seconds))
        return false;
    if (seconds < 1e-9f)
        return true;
    seconds = reel_min(seconds, 1);
    if (input->cut || !stream->is_placed) {
        stream->position = input->position;
        stream->direction = reel_vec3_normalize(input->direction);
    }
    reel_vec3 pull = reel_vec3_scale(input->gravity, stream->def.gravity_scale);
    for (int i = 0; i < stream->count; i++)
        fly(&stream->droplets[i], pull, stream->def.drag, seconds);
    bool has_room = pour(stream, input, pull, seconds);
    int kept = 0, excess = stream->count - REEL_MAX_DROPLETS;
    for (int i = excess > 0 ? excess : 0; i < stream->count; i++) {
        const reel_droplet *droplet = &stream->droplets[i];
        if (!(input->collide && input->collide(input->context, droplet)) &&
            droplet->age < stream->def.life)
            stream->droplets[kept++] = *droplet;
    }
    stream->count = kept;
    stream->position = input->position;
    stream->direction = reel_vec3_normalize(input->direction);
    stream->is_placed = true;
    return has_room;
}

void reel_stream_fill(reel_stream *stream, float amount, reel_color color) {
    if (!isfinite(amount) || !isfinite(color.r + color.g + color.b + color.a))
        return;
    if (amount > 0 && color.a > 0) {
        float share = (float)(amount / (stream->amount + amount));
        const reel_color old = stream->color;
        stream->color =
            (reel_color){reel_lerp(old.r, color.r, share), reel_lerp(old.g, color.g, share),
                         reel_lerp(old.b, color.b, share), reel_lerp(old.a, color.a, share)};
    }
    if (!stream->def.bottomless)
        stream->amount = fmin(fmax(stream->amount + amount, 0), stream->def.capacity);
}

reel_stream_status reel_stream_get_status(const reel_stream *stream) {
    return (reel_stream_status){.amount = (float)stream->amount,
                                .level = level_of(stream),
                                .color = stream->color,
                                .speed = stream->def.speed * vigour_of(stream),
                                .flowing = stream->is_flowing,
                                .sputtering = sputter_of(stream) > 0,
                                .droplets = stream->count};
}

const reel_droplet *reel_stream_droplets(const reel_stream *stream, int *count) {
    *count = stream->count;
    return stream->droplets;
}

uint64_t reel_stream_hash(const reel_stream *stream, uint64_t hash) {
    hash = reel_hash_bytes(reel_hash_number(hash, stream->rng.state), &stream->amount,
                           sizeof stream->amount);
    hash = reel_hash_bytes(hash, &stream->color, sizeof stream->color);
    if (stream->count == 0)
        return hash;
    return reel_hash_bytes(hash, stream->droplets, (size_t)stream->count * sizeof(reel_droplet));
}
