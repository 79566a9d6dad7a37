// The facts of a sprite set, and the game that shows one.
#include "inspect_sprites.h"

#include <stdio.h>

#include <reel/reel.h>
#include <reel/sprite_set.h>

enum {
    MOST_SHOWN = 16,
    MOST_CLIPS = 1024
};

bool inspect_sprites(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_sprite_set *set = reel_sprite_set_load((reel_source){0}, options->path, error);
    if (!set)
        return false;
    int deltas = 0;
    for (int i = 0; i < set->frame_count; i++)
        deltas += set->frames[i].is_delta;
    cJSON_AddNumberToObject(facts, "density", set->density);
    cJSON_AddNumberToObject(facts, "pitch", round(set->pitch * 18000 / REEL_PI) / 100);
    cJSON_AddNumberToObject(facts, "directions", set->directions);
    cJSON_AddNumberToObject(facts, "stored_directions", reel_sprite_set_stored(set));
    cJSON_AddNumberToObject(facts, "colors", set->palette.count);
    cJSON_AddNumberToObject(facts, "key_frames", set->frame_count - deltas);
    cJSON_AddNumberToObject(facts, "deltas", deltas);
    cJSON *clips = cJSON_AddArrayToObject(facts, "clips");
    for (const reel_sprite_clip *it = set->clips; it < set->clips + set->clip_count; it++) {
        cJSON *clip = cJSON_CreateObject();
        cJSON_AddItemToArray(clips, clip);
        cJSON_AddStringToObject(clip, "name", it->name);
        cJSON_AddNumberToObject(clip, "frames", it->frame_count);
        cJSON_AddNumberToObject(clip, "duration", round(it->frame_count * 1e4 / it->rate) / 1e4);
    }
    reel_sprite_set_destroy(set);
    return true;
}

typedef struct sprite_viewer {
    reel_entity shown[MOST_SHOWN];
    int count, clip;
} sprite_viewer;

// The farthest that any pixel is from the origin, in metres.
static float measure(const reel_sprite_set *set) {
    int most = 1;
    for (const reel_sprite_frame *it = set->frames; it < set->frames + set->frame_count; it++)
        most = (int)fmax(most, fmax(fmax(-it->left, it->left + it->image.width), -it->top * 0.7));
    return (float)most / set->density;
}

// Its directions stand in rows of four.
static void load(reel_world *world, void *state) {
    sprite_viewer *viewer = state;
    const char *name = reel_world_settings(world)->game.context;
    reel_error error;
    reel_sprite_set *set = reel_sprite_set_load(reel_world_source(world), name, &error);
    if (!set) {
        reel_world_fail(world, "%s", error.message);
        return;
    }
    viewer->count = (int)fmin(set->directions, MOST_SHOWN);
    int columns = (int)fmin(viewer->count, 4), rows = (viewer->count + 3) / 4;
    float step = 2 * measure(set);
    reel_quat camera = reel_quat_euler(0, -set->pitch, 0);
    for (int i = 0; i < viewer->count; i++) {
        int row = i / 4;
        reel_vec3 place = {i % 4 - (columns - 1) / 2.0f, (rows - 1) / 2.0f - row - 0.25f, 0};
        float yaw = set->turn + 2 * (float)REEL_PI * (float)i / (float)viewer->count;
        viewer->shown[i] = reel_spawn(
            world,
            &(reel_entity_def){.sprite = name,
                               .position = reel_quat_rotate(camera, reel_vec3_scale(place, step)),
                               .rotation = reel_quat_euler(yaw, 0, 0)});
    }
    reel_camera_set(
        world, &(reel_camera_def){.position = reel_quat_rotate(camera, reel_v3(0, 0, 8 * step)),
                                  .up = reel_quat_rotate(camera, reel_v3(0, 1, 0)),
                                  .far_clip = 16 * step,
                                  .height = step * reel_max(rows + 0.4f, columns * 0.6f)});
    reel_sprite_set_destroy(set);
}

static void draw(reel_world *world, void *state) {
    sprite_viewer *viewer = state;
    const char *names[MOST_CLIPS];
    if (viewer->count == 0)
        return;
    int count =
        (int)fmin(reel_entity_sprite_clips(world, viewer->shown[0], names, MOST_CLIPS), MOST_CLIPS);
    viewer->clip +=
        reel_input_pressed(world, "key:down", 0) - reel_input_pressed(world, "key:up", 0);
    viewer->clip = (viewer->clip + count) % count;
    for (int i = 0; i < viewer->count; i++)
        reel_entity_play_sprite(world, viewer->shown[i], names[viewer->clip], NULL);
    char line[160];
    snprintf(line, sizeof line, "%.100s  (\u2191 \u2193 for clips)", names[viewer->clip]);
    reel_draw_text(
        world, line, (reel_vec2){0, -12},
        &(reel_text_def){18, .outline = 2, .verbatim = true, .anchor = REEL_ANCHOR_BOTTOM});
}

bool view_sprites_prepare(const char *path, const char *name, reel_game *game, reel_error *error) {
    reel_sprite_set *set = reel_sprite_set_load((reel_source){0}, path, error);
    reel_sprite_set_destroy(set);
    *game = (reel_game){sizeof(sprite_viewer), load, .draw = draw, .context = name};
    return set != NULL;
}
