// The 2D camera.
#include "draw.h"

#include "reel_fields.h"

bool draw_check_player(reel_world *world, int player) {
    return (player >= 0 && player < REEL_MAX_PLAYERS) ||
           reel_world_fail(world, "there are only %d players", REEL_MAX_PLAYERS);
}

drawing_camera draw_camera_of(const reel_world *world, int player) {
    const drawing_camera *cameras = draw_state_of(world)->cameras;
    return cameras[cameras[player].is_set ? player : 0];
}

static reel_vec2 turned(reel_vec2 point, float angle, float scale) {
    float cosine = (float)reel_cos(angle) * scale, sine = (float)reel_sin(angle) * scale;
    return (reel_vec2){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

// Limits that are narrower than the view stay in its middle.
static float keep_within(float center, float reach, float start, float length) {
    if (length <= 0)
        return center;
    if (length < 2 * reach)
        return start + length / 2;
    return reel_clamp(center, start + reach, start + length - reach);
}

void reel_draw_camera(reel_world *world, const reel_draw_camera_def *def) {
    reel_draw_camera_def view;
    if (!world_resolve(world, &reel_draw_camera_def_fields, def, &view, sizeof view))
        return;
    reel_vec2 size = reel_draw_size(world);
    reel_vec2 corner = turned(size, view.rotation, 0.5f / view.zoom);
    reel_vec2 other = turned((reel_vec2){size.x, -size.y}, view.rotation, 0.5f / view.zoom);
    reel_vec2 reach = {reel_max(fabsf(corner.x), fabsf(other.x)),
                       reel_max(fabsf(corner.y), fabsf(other.y))};
    drawing_camera *camera = &draw_state_of(world)->cameras[view.player];
    *camera = (drawing_camera){
        .center = {keep_within(view.center.x, reach.x, view.limits.x, view.limits.z),
                   keep_within(view.center.y, reach.y, view.limits.y, view.limits.w)},
        .zoom = view.zoom,
        .rotation = view.rotation,
        .is_set = true,
        .is_cut = view.cut || camera->is_cut,
    };
}

static reel_vec2 convert(reel_world *world, reel_vec2 point, int player, bool is_to_world) {
    if (!draw_check_player(world, player) ||
        !world_check_finite(world, "the point", &point, sizeof point))
        return (reel_vec2){0, 0};
    drawing_camera camera = draw_camera_of(world, player);
    if (!camera.is_set)
        return point;
    reel_vec2 middle = {world->def.design_width * 0.5f, world->def.design_height * 0.5f};
    reel_vec2 from = is_to_world ? middle : camera.center;
    reel_vec2 to = is_to_world ? camera.center : middle;
    reel_vec2 offset = turned((reel_vec2){point.x - from.x, point.y - from.y},
                              is_to_world ? camera.rotation : -camera.rotation,
                              is_to_world ? 1 / camera.zoom : camera.zoom);
    return (reel_vec2){to.x + offset.x, to.y + offset.y};
}

reel_vec2 reel_draw_to_world(reel_world *world, reel_vec2 point, int player) {
    return convert(world, point, player, true);
}

reel_vec2 reel_draw_to_screen(reel_world *world, reel_vec2 point, int player) {
    return convert(world, point, player, false);
}
