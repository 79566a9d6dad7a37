// A layout in Bullet, with its default settings.
#ifndef REEL_BENCH_BULLET_WORLD_H
#define REEL_BENCH_BULLET_WORLD_H

#include "physics/layout.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bullet_world bullet_world;

bullet_world *bullet_world_create(const layout *scene);
void bullet_world_destroy(bullet_world *world);
void bullet_world_step(bullet_world *world);
layout_reading bullet_world_read(const bullet_world *world, int body);

#ifdef __cplusplus
}
#endif

#endif
