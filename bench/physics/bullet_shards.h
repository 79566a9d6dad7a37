// Bullet making the hulls and bodies of pieces that it is given.
#ifndef REEL_BENCH_BULLET_SHARDS_H
#define REEL_BENCH_BULLET_SHARDS_H

// One piece, about its centre of mass.
typedef struct bullet_piece {
    float position[3], mass;
    int point_count;
    float points[32][3];
} bullet_piece;

typedef struct bullet_shards bullet_shards;

#ifdef __cplusplus
extern "C" {
#endif

bullet_shards *bullet_shards_create(void);
void bullet_shards_destroy(bullet_shards *shards);
void bullet_shards_add(bullet_shards *shards, const bullet_piece *pieces, int count);
void bullet_shards_clear(bullet_shards *shards);

#ifdef __cplusplus
}
#endif

#endif
