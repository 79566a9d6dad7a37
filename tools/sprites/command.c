// `reel sprites`: sprite sets from models and pictures.
#include "sprites.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../inspect.h"

typedef struct waiting_set {
    reel_sprite_set *set;
    char output[REEL_PATH_SIZE];
} waiting_set;

typedef struct sprite_batch {
    waiting_set *sets;
    int count, capacity;
    // The pictures that have been read, each with a zero after it.
    reel_bytes inputs;
} sprite_batch;

static bool make_set(const tool_options *options, const char *input, const char *output,
                     reel_jobs *jobs, reel_error *error) {
    const sprite_settings *settings = options->own;
    sprite_batch *batch = settings->batch;
    if (!inspect_expect(input, "|model|image|folder|",
                        "`reel sprites` takes a model, an image or a folder of images", error))
        return false;
    if (!reel_path_has_extension(output, ".sprites"))
        return reel_fail(error, "%s: the output's name must end in .sprites", output);
    sprite_job job = {settings, input, jobs, {input}, calloc(1, sizeof *job.set)};
    if (!job.set || !REEL_RESERVE(NULL, batch->sets, batch->capacity, batch->count + 1)) {
        free(job.set);
        return reel_fail(error, "out of memory");
    }
    bool is_model = !sprites_is_picture(input) && !reel_folder_exists(input);
    int usual_directions = is_model || settings->mirror ? 8 : 1;
    *job.set = (reel_sprite_set){
        (float)(settings->density * settings->scale), (float)(settings->pitch * REEL_PI / 180),
        (float)(settings->turn * REEL_PI / 180),
        settings->directions ? settings->directions : usual_directions, settings->mirror};
    if (settings->crop)
        sprites_read_numbers(settings->crop, job.crop, 4);
    bool is_made = (is_model ? sprites_from_model : sprites_from_pictures)(&job, error);
    reel_bytes_append(&batch->inputs, job.inputs.data, job.inputs.size);
    reel_bytes_free(&job.inputs);
    if (!is_made) {
        reel_sprite_set_destroy(job.set);
        return false;
    }
    batch->sets[batch->count].set = job.set;
    snprintf(batch->sets[batch->count++].output, REEL_PATH_SIZE, "%s", output);
    return true;
}

// The palette of another set, or the colours of a picture.
static bool load_palette(const sprite_settings *settings, reel_palette *palette,
                         reel_error *error) {
    const char *path = settings->palette;
    if (reel_path_has_extension(path, ".sprites")) {
        reel_sprite_set *set = reel_sprite_set_load((reel_source){0}, path, error);
        *palette = set ? set->palette : *palette;
        reel_sprite_set_destroy(set);
        return set && (palette->count > 1 || reel_fail(error, "%s: it has no palette", path));
    }
    reel_image *image = reel_image_load((reel_source){0}, path, error);
    int colors = settings->colors ? settings->colors : REEL_MAX_PALETTE;
    bool is_read =
        image && reel_palette_reduce((const reel_image *[]){image}, 1, colors, palette, error);
    reel_image_destroy(image);
    return is_read && (palette->count > 1 || reel_fail(error, "%s: it is all clear", path));
}

static bool share_palette(const sprite_batch *batch, int colors, reel_palette *palette,
                          reel_error *error) {
    reel_bytes list = {0};
    for (const waiting_set *it = batch->sets; it < batch->sets + batch->count; it++) {
        for (int i = 0; i < it->set->frame_count; i++)
            reel_bytes_append(&list, (const void *)&(const reel_image *){&it->set->frames[i].image},
                              sizeof(reel_image *));
    }
    bool is_chosen = list.failed ? reel_fail(error, "out of memory")
                                 : reel_palette_reduce((const reel_image *const *)list.data,
                                                       (int)(list.size / sizeof(reel_image *)),
                                                       colors, palette, error);
    reel_bytes_free(&list);
    return is_chosen;
}

static bool spare_inputs(const sprite_settings *settings, const char *output, reel_error *error) {
    const reel_bytes *inputs = &settings->batch->inputs;
    for (size_t at = 0; !settings->overwrite && at < inputs->size;
         at += strlen((const char *)inputs->data + at) + 1) {
        if (!batch_spare_input((const char *)inputs->data + at, output, error))
            return false;
    }
    return true;
}

static bool write_set(const sprite_settings *settings, const waiting_set *it,
                      const reel_palette *palette, reel_error *error) {
    reel_sprite_set *set = it->set;
    set->palette = *palette;
    for (int i = 0; palette->count && i < set->frame_count; i++)
        reel_palette_apply(palette, &set->frames[i].image, settings->dither, set->frames[i].left,
                           set->frames[i].top);
    char sheet[REEL_PATH_SIZE + 8];
    snprintf(sheet, sizeof sheet, "%.*s.sheet.png", (int)(strrchr(it->output, '.') - it->output),
             it->output);
    reel_bytes file = {0};
    bool is_written = spare_inputs(settings, it->output, error) &&
                      (!settings->sheet || spare_inputs(settings, sheet, error)) &&
                      (reel_sprite_set_encode(set, settings->keys, &file, error) ||
                       reel_fail_within(error, "%s", it->output)) &&
                      reel_file_write(it->output, file.data, file.size, error);
    if (is_written)
        printf("%s: %d frames in %zu bytes\n", it->output, set->frame_count, file.size);
    reel_bytes_free(&file);
    return is_written && (!settings->sheet || sprites_write_sheet(set, sheet, error));
}

static const char *find_misuse(const sprite_settings *settings) {
    double numbers[4];
    if (settings->crop &&
        (!sprites_read_numbers(settings->crop, numbers, 4) || numbers[2] < 1 || numbers[3] < 1))
        return "--crop needs a left, a top, a width and a height, such as 0,0,64,48";
    if (settings->origin && !sprites_read_numbers(settings->origin, numbers, 2))
        return "--origin needs an X and a Y, such as 32,60";
    if (settings->mirror && (settings->directions % 2 || settings->turn != 0))
        return "--mirror needs an even number of directions, and no --turn";
    if (settings->hard && settings->shadow > 0)
        return "a shadow is partly clear, so --hard cannot have one";
    if (settings->dither && !settings->colors && !settings->palette)
        return "--dither needs --colors or --palette";
    return NULL;
}

static int run_sprites(const tool_options *given) {
    sprite_batch batch = {0};
    sprite_settings settings = *(const sprite_settings *)given->own;
    tool_options options = *given;
    settings.batch = &batch;
    options.own = &settings;
    if (find_misuse(&settings)) {
        fprintf(stderr, "reel sprites: %s\n", find_misuse(&settings));
        return TOOL_USAGE;
    }
    for (int i = 0; i < options.path_count; i++) {
        for (size_t end = strlen(options.paths[i]); end > 1 && options.paths[i][end - 1] == '/';)
            options.paths[i][--end] = '\0';
    }
    reel_error error;
    reel_palette palette = {0};
    if (settings.palette && !load_palette(&settings, &palette, &error))
        return tool_fail(&error);
    if (settings.palette)
        reel_bytes_append(&batch.inputs, settings.palette, strlen(settings.palette) + 1);
    int status = batch_run(&options, ".sprites", settings.overwrite, make_set);
    bool has_colors = palette.count || !settings.colors ||
                      share_palette(&batch, settings.colors, &palette, &error);
    status = has_colors ? status : tool_fail(&error);
    for (const waiting_set *it = batch.sets; it < batch.sets + batch.count; it++) {
        if (has_colors && !write_set(&settings, it, &palette, &error))
            status = tool_fail(&error);
        reel_sprite_set_destroy(it->set);
    }
    free(batch.sets);
    reel_bytes_free(&batch.inputs);
    return status;
}

#define AT(field) offsetof(sprite_settings, field)

static const tool_flag flags[] = {
    {"--directions", "N", FLAG_INTEGER, AT(directions),
     "such as 4, 8 or 16 (default 8; 1 for pictures)", 1, 64},
    {"--mirror", "", FLAG_SWITCH, AT(mirror), "store one side only: 5 directions of 8"},
    {"--turn", "DEG", FLAG_NUMBER, AT(turn), "how far the first direction is turned", -360, 360},
    {"--pitch", "DEG", FLAG_NUMBER, AT(pitch), "how far the eye looks down (default 30)", 0, 90},
    {"--density", "N", FLAG_NUMBER, AT(density), "pixels to a metre (default 32)", 0.001, 1e5},
    {"--clips", "A,B", FLAG_TEXT, AT(clips), "only these clips; `rest` is the rest pose"},
    {"--rate", "N", FLAG_NUMBER, AT(rate), "frames a second (default 12)", 0.01, 240},
    {"--shadow", "X", FLAG_NUMBER, AT(shadow), "how dark a model's shadow on the ground is", 0,
     0.85},
    {"--shadow-slope", "X", FLAG_NUMBER, AT(shadow_slope),
     "the steepest rise of ground on which the shadow shows (default 0.1)", 0, 1},
    {"--frame", "WxH", FLAG_SIZE, AT(frame_size), "cut a picture into frames of this size"},
    {"--origin", "X,Y", FLAG_TEXT, AT(origin),
     "where a picture stands (default its bottom middle)"},
    {"--depth-range", "M", FLAG_NUMBER, AT(depth_range),
     "from black to white in NAME.depth.png (default 4)", 0, 1e6},
    {"--crop", "X,Y,W,H", FLAG_TEXT, AT(crop), "keep only these pixels"},
    {"--scale", "X", FLAG_NUMBER, AT(scale), "multiply the number of pixels each way", 0.001, 16},
    {"--tint", "RRGGBB", FLAG_COLOR, AT(tint), "multiply the colours"},
    {"--lighten", "X", FLAG_NUMBER, AT(lighten), "towards white at 1, or black at -1", -1, 1},
    {"--hard", "", FLAG_SWITCH, AT(hard), "make each pixel opaque or clear, and scale in blocks"},
    {"--colors", "N", FLAG_INTEGER, AT(colors), "reduce all the inputs to one palette of N", 2,
     REEL_MAX_PALETTE},
    {"--palette", "FILE", FLAG_TEXT, AT(palette), "use the colours of a picture or a set"},
    {"--dither", "", FLAG_SWITCH, AT(dither), "mix the palette's colours in a pattern"},
    {"--keys", "N", FLAG_INTEGER, AT(keys), "a key frame at least every N frames (default 16)", 1,
     65536},
    {"--sheet", "", FLAG_SWITCH, AT(sheet), "write the frames as one PNG too"},
    {"--overwrite", "", FLAG_SWITCH, AT(overwrite), "let an output replace an input"},
    {NULL},
};

static const sprite_settings defaults = {.keys = 16,
                                         .density = 32,
                                         .pitch = 30,
                                         .rate = 12,
                                         .scale = 1,
                                         .shadow_slope = 0.1,
                                         .depth_range = 4,
                                         .tint = {1, 1, 1, 1}};

const tool_command command_sprites = {
    .name = "sprites",
    .operand = "FILE...",
    .summary = "Makes sprites from models, pictures or folders of them",
    .flags = " --output --threads ",
    .run = run_sprites,
    .own_flags = flags,
    .own_defaults = &defaults,
    .own_size = sizeof defaults,
};
