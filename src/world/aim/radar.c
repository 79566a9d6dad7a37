// Draws a radar.
#include <reel/draw.h>

#include "reel_fields.h"
#include "world/aim/aim.h"

// A stalk is this share of the length that its height would have on the face.
#define STALK_SHARE 0.5f

typedef struct radar {
    reel_world *world;
    reel_radar_def def;
    reel_vec3 center, ahead;
} radar;

static void draw_face(const radar *screen) {
    reel_world *world = screen->world;
    const reel_radar_def *def = &screen->def;
    reel_vec2 middle = {0, 0};
    reel_figure_def faint = {.color = def->color, .thickness = 1};
    faint.color.a *= 0.3f;
    reel_draw_circle(world, middle, def->radius, &(reel_figure_def){.color = def->background});
    reel_draw_circle(world, middle, def->radius / 2, &faint);
    reel_draw_line(world, (reel_vec2){-def->radius, 0}, (reel_vec2){def->radius, 0}, &faint);
    reel_draw_line(world, (reel_vec2){0, -def->radius}, (reel_vec2){0, def->radius}, &faint);
    reel_draw_circle(world, middle, def->radius,
                     &(reel_figure_def){.color = def->color, .thickness = 2});
    reel_draw_polygon(world, (reel_vec2[]){{0, -6}, {4.5f, 5}, {0, 2.5f}, {-4.5f, 5}}, 4,
                      &(reel_figure_def){.color = def->color});
}

static void draw_blip(const radar *screen, const reel_blip_def *blip, reel_vec3 position,
                      reel_color own_color) {
    float scale = screen->def.radius / screen->def.range;
    float rim = reel_max(screen->def.radius - blip->size, 0);
    reel_vec3 offset = reel_vec3_scale(reel_vec3_sub(position, screen->center), scale);
    reel_vec2 foot = {offset.z * screen->ahead.x - offset.x * screen->ahead.z,
                      -offset.x * screen->ahead.x - offset.z * screen->ahead.z};
    float distance = sqrtf(foot.x * foot.x + foot.y * foot.y);
    if (!isfinite(distance) || (distance > screen->def.radius && !blip->pinned))
        return;
    if (distance > rim)
        foot = (reel_vec2){foot.x * rim / distance, foot.y * rim / distance};
    float room = sqrtf(reel_max(rim * rim - foot.x * foot.x, 0));
    reel_vec2 head = {foot.x, reel_clamp(foot.y - STALK_SHARE * offset.y, -room, room)};
    reel_color color = blip->color.a > 0 ? blip->color : own_color;
    if (fabsf(head.y - foot.y) > blip->size)
        reel_draw_line(screen->world, foot, head, &(reel_figure_def){.color = color});
    reel_draw_circle(screen->world, head, blip->size, &(reel_figure_def){.color = color});
}

static void draw_entity(const radar *screen, const reel_blip_def *blip, int index) {
    if (world_entity_is_shown(screen->world, index))
        draw_blip(screen, blip, world_entity_transform(screen->world, index).position,
                  screen->world->state->entities[index].color);
}

static void draw_blips(const radar *screen, const reel_blip_def *given) {
    reel_world *world = screen->world;
    reel_blip_def blip;
    if (!world_resolve(world, &reel_blip_def_fields, given, &blip, sizeof blip))
        return;
    if (reel_entity_exists(world, blip.entity))
        draw_entity(screen, &blip, world_entity_index(blip.entity));
    else if (!blip.entity.id && !blip.tag)
        draw_blip(screen, &blip, blip.position, screen->def.color);
    for (int index = 0; blip.tag && index < world->state->entity_slots; index++)
        if (world->state->entities[index].alive &&
            reel_entity_has_tag(world, world_entity_handle(world, index), blip.tag))
            draw_entity(screen, &blip, index);
}

void reel_aim_draw_radar(reel_world *world, const reel_radar_def *def) {
    radar screen = {world};
    if (!world_resolve(world, &reel_radar_def_fields, def, &screen.def, sizeof screen.def))
        return;
    def = &screen.def;
    screen.center = def->center.id ? reel_entity_world_position(world, def->center)
                                   : reel_camera_position(world, def->player);
    screen.ahead = reel_vec3_normalize(reel_v3(def->up.x, 0, def->up.z));
    if (reel_vec3_length(screen.ahead) == 0)
        screen.ahead = reel_camera_steer(world, (reel_vec2){0, 1}, def->player);
    reel_draw_push_player(world, def->player);
    reel_draw_push(world,
                   &(reel_scope_def){def->position, .layer = def->layer, .anchor = def->anchor});
    draw_face(&screen);
    for (int i = 0; i < def->blip_count; i++)
        draw_blips(&screen, &def->blips[i]);
    reel_draw_pop(world);
    reel_draw_pop(world);
}
