// An isometric level's objects, camera and sprites.
#include "iso_ground.h"

enum {
    // Further back than any sprite.
    SHADOW_DEPTH = -(1 << 30),
    PROP_STRIP_SHIFT = 6,
};

int reel_iso_object_count(reel_retro *retro) {
    const rom_level *level = retro_detail(retro, ROM_LEVEL);
    return level ? (int)level->objects.count : 0;
}

reel_iso_object reel_iso_object_at(reel_retro *retro, int index) {
    const rom_level *level = retro_detail(retro, ROM_LEVEL);
    if (!level || (uint32_t)index >= level->objects.count) {
        retro_fail(retro, "the level has no object with that index", "", "");
        return (reel_iso_object){.kind = ""};
    }
    const rom_object *object = (const rom_object *)retro_at(retro, level->objects.first) + index;
    reel_iso_ground ground;
    iso_find_ground(retro, level, object->x, object->z, &ground);
    return (reel_iso_object){
        retro_at(retro, object->kind), {object->x, ground.height, object->z}, object->value};
}

bool reel_iso_object_is(reel_iso_object object, const char *kind) {
    return object.kind && kind && retro_compare_text(object.kind, kind) == 0;
}

RETRO_INLINE reel_retro_pixel project(const rom_level *level, int x, int y, int z) {
    return (reel_retro_pixel){level->origin_x + ((x - z) >> 8),
                              level->origin_y + (((x + z) / 2 - y) >> 8)};
}

reel_retro_pixel reel_iso_project(reel_retro *retro, reel_retro_vec3 position) {
    const rom_level *level = retro_detail(retro, ROM_LEVEL);
    return level ? project(level, position.x, position.y, position.z) : (reel_retro_pixel){0, 0};
}

void reel_iso_look(reel_retro *retro, reel_retro_vec3 position) {
    reel_retro_pixel middle = reel_iso_project(retro, position);
    reel_retro_scroll(retro, (reel_retro_pixel){middle.x - REEL_RETRO_WIDTH / 2,
                                                middle.y - REEL_RETRO_HEIGHT / 2});
}

// A sprite is either over the middle layer or under it, so the prop that it overlaps most decides.
static bool is_behind_props(const reel_retro *retro, const rom_level *level,
                            const retro_draw *draw) {
    reel_retro_pixel corner = retro->corner;
    const rom_stage *stage = retro_at(retro, retro->stage);
    int strip = retro_clamp(draw->x + corner.x, 0, stage->width - 1) >> PROP_STRIP_SHIFT;
    rom_list list = ((const rom_list *)retro_at(retro, level->prop_strips))[strip];
    const rom_prop *prop = retro_at(retro, list.first);
    retro_box box = sprites_box(retro, draw);
    box = (retro_box){box.left + corner.x, box.top + corner.y, box.right + corner.x,
                      box.bottom + corner.y};
    int most = 0;
    bool is_behind = false;
    for (const rom_prop *end = prop + list.count; prop < end && prop->top < box.bottom; prop++) {
        if (prop->bottom <= box.top)
            continue;
        int area =
            retro_overlap(box, (retro_box){prop->left, prop->top, prop->right, prop->bottom});
        is_behind = area > most ? draw->depth < prop->depth * 16 : is_behind;
        most = area > most ? area : most;
    }
    return is_behind;
}

static void cut_at_horizon(const reel_retro *retro, const rom_level *level,
                           reel_retro_vec3 position, retro_draw *draw) {
    const rom_tile *tile = iso_tile(retro, level, position.x, position.z);
    if (!tile || !tile->horizon)
        return;
    reel_retro_pixel north = project(level, position.x & -REEL_ISO_TILE,
                                     tile->corners[ISO_NORTH] * ISO_HALF_UNIT * REEL_RETRO_ONE,
                                     position.z & -REEL_ISO_TILE);
    draw->flags |= DRAW_CUT;
    draw->horizon = level->horizons + (tile->horizon - 1U) * ROM_HORIZON_WIDTH;
    draw->cut_x = (int16_t)(north.x - retro->corner.x - ROM_HORIZON_WIDTH / 2);
    draw->cut_y = (int16_t)(north.y - retro->corner.y);
}

static void draw_shadow(reel_retro *retro, const rom_level *level, reel_retro_vec3 position,
                        const reel_retro_sprite_def *def) {
    reel_iso_ground ground;
    iso_find_ground(retro, level, position.x, position.z, &ground);
    if (ground.height == REEL_ISO_PIT)
        return;
    reel_retro_pixel at = project(level, position.x, ground.height, position.z);
    at = (reel_retro_pixel){at.x - retro->corner.x, at.y - retro->corner.y};
    retro_draw *shadow =
        sprites_add(retro, at, &(reel_retro_sprite_def){.art = def->shadow}, sprites_scale(def), 3);
    if (shadow) {
        shadow->depth = SHADOW_DEPTH;
        shadow->flags |= DRAW_SHADOW;
        cut_at_horizon(retro, level, position, shadow);
    }
}

void reel_iso_draw(reel_retro *retro, reel_retro_vec3 position, const reel_retro_sprite_def *def) {
    const rom_level *level = retro_detail(retro, ROM_LEVEL);
    if (!level)
        return;
    reel_retro_pixel at = project(level, position.x, position.y, position.z);
    at = (reel_retro_pixel){at.x - retro->corner.x, at.y - retro->corner.y};
    if (!sprites_may_show(at))
        return;
    retro_draw *draw = sprites_add(retro, at, def, sprites_scale(def), 2);
    if (draw)
        draw->depth = (position.x + position.z) >> 4;
    if (draw && def->plane == REEL_RETRO_PLANE_AUTO) {
        draw->flags |= DRAW_IN_SCENERY;
        draw->priority = is_behind_props(retro, level, draw) ? 3 : 2;
        cut_at_horizon(retro, level, position, draw);
    }
    if (def && def->shadow)
        draw_shadow(retro, level, position, def);
}
