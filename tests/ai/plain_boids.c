#include "plain_boids.h"

static reel_vec3 meet_all(const reel_boids_def *def, const reel_boid *boids, int count, int self,
                          int *neighbours) {
    float spacing = def->spacing * def->spacing, softening = spacing / 100;
    float sight = def->sight * def->sight;
    reel_vec3 offsets = {0}, velocities = {0}, away = {0};
    int seen = 0;
    for (int other = 0; other < count; other++) {
        reel_vec3 offset = reel_vec3_sub(boids[other].position, boids[self].position);
        float squared = reel_vec3_dot(offset, offset);
        if (squared >= sight || other == self)
            continue;
        seen++;
        offsets = reel_vec3_add(offsets, offset);
        velocities =
            reel_vec3_add(velocities, reel_vec3_sub(boids[other].velocity, boids[self].velocity));
        if (squared < spacing)
            away = reel_vec3_add_scaled(away, offset,
                                        1 / (spacing + softening) - 1 / (squared + softening));
    }
    *neighbours += seen;
    float share = seen > 0 ? 1 / (float)seen : 0;
    reel_vec3 wish = reel_vec3_scale(away, def->separation * def->spacing);
    wish = reel_vec3_add_scaled(wish, offsets, def->cohesion * share);
    return reel_vec3_add_scaled(wish, velocities, def->alignment * share);
}

float plain_boids_step(const reel_boids_def *def, reel_boid *boids, reel_vec3 *wishes, int count,
                       float seconds) {
    int neighbours = 0;
    for (int i = 0; i < count; i++)
        wishes[i] = meet_all(def, boids, count, i, &neighbours);
    for (int i = 0; i < count; i++) {
        reel_boid *boid = &boids[i];
        reel_vec3 wish = reel_vec3_add_scaled(wishes[i], reel_vec3_normalize(boid->velocity),
                                              2 * (def->speed - reel_vec3_length(boid->velocity)));
        float stretch = reel_max(reel_vec3_length(boid->position) - def->spread, 0);
        wish =
            reel_vec3_add_scaled(wish, reel_vec3_normalize(boid->position), -def->pull * stretch);
        if (reel_vec3_length(wish) > def->agility)
            wish = reel_vec3_scale(reel_vec3_normalize(wish), def->agility);
        boid->velocity = reel_vec3_add_scaled(boid->velocity, wish, seconds);
        boid->position = reel_vec3_add_scaled(boid->position, boid->velocity, seconds);
    }
    return (float)neighbours / (float)count;
}
