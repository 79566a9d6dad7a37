// `reel bake megatexture`: turns an image, a folder of tiles or a terrain into a file of pages.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <reel/megatexture.h>
#include <reel/picture.h>

#include "../inspect.h"
#include "reel_fields.h"
#include "rows.h"

typedef struct bake_settings {
    int width;
    const char *sun;
    bool unlit, lit, row_first;
} bake_settings;

static volatile sig_atomic_t is_stopped;

static void stop(int signal_number) {
    (void)signal_number;
    is_stopped = 1;
}

// A terminal gets one line that counts up, and a log a line for each tenth.
static void show_progress(int row, int height) {
    int steps = isatty(STDOUT_FILENO) ? 100 : 10;
    int done = (int)((int64_t)row * steps / height);
    if (done == (int)((int64_t)(row - 1) * steps / height))
        return;
    printf("%3d%%%s", done * 100 / steps, steps == 100 && row < height ? "\r" : "\n");
    fflush(stdout);
}

static bool copy_rows(row_source *source, reel_megatexture_writer *writer, reel_error *error) {
    uint8_t *row = malloc((size_t)source->width * 4);
    bool is_good = row || reel_fail(error, "out of memory");
    for (int y = 0; is_good && y < source->height; y++) {
        is_good = (!is_stopped || reel_fail(error, "stopped; nothing was written")) &&
                  source->read(source, row, error) && reel_megatexture_add_row(writer, row, error);
        if (is_good)
            show_progress(y + 1, source->height);
    }
    free(row);
    return is_good;
}

static bool bake(row_source *source, const char *path, bool is_lit, reel_error *error) {
    reel_megatexture_writer *writer =
        reel_megatexture_begin(path, source->width, source->height, is_lit, error);
    if (!writer)
        return false;
    signal(SIGINT, stop);
    signal(SIGTERM, stop);
    bool is_copied = copy_rows(source, writer, error);
    if (!reel_megatexture_finish(writer, is_copied ? error : NULL))
        return false;
    reel_megatexture *texture = reel_megatexture_open(path, path, error);
    if (!texture)
        return false;
    reel_megatexture_info info = reel_megatexture_describe(texture);
    printf("%s: %d x %d pixels in %d levels, %.1f MB\n", path, info.width, info.height,
           info.level_count, (double)info.file_size / 1e6);
    reel_megatexture_close(texture);
    return true;
}

static bool read_sun(const char *text, reel_vec3 *sun) {
    *sun = ((const reel_sun_def *)reel_sun_def_fields.defaults)->direction;
    float *parts[] = {&sun->x, &sun->y, &sun->z};
    for (int i = 0; text && i < REEL_COUNT(parts); i++) {
        char *end;
        *parts[i] = strtof(text, &end);
        if (end == text || (i == 2 && *end))
            return false;
        text = end + (*end == ',');
    }
    return reel_vec3_is_finite(*sun) && reel_vec3_length(*sun) > 0;
}

// Beside the source, with its name.
static void default_output(const char *source, bool is_folder, char path[REEL_PATH_SIZE]) {
    size_t length = strlen(source);
    while (length > 1 && source[length - 1] == '/')
        length--;
    const char *dot = strrchr(source, '.');
    if (!is_folder && dot && !strchr(dot, '/'))
        length = (size_t)(dot - source);
    snprintf(path, REEL_PATH_SIZE, "%.*s.mega", (int)length, source);
}

static int refuse(const char *cause) {
    fprintf(stderr, "reel bake megatexture: %s\n", cause);
    return TOOL_USAGE;
}

static int run_bake(const tool_options *options) {
    const bake_settings *own = options->own;
    bool is_folder = reel_folder_exists(options->path);
    bool is_terrain = !is_folder && reel_path_has_extension(options->path, ".terrain");
    terrain_rows_def terrain = {own->width ? own->width : 4096, !own->unlit};
    char path[REEL_PATH_SIZE];
    default_output(options->path, is_folder, path);
    const char *output = options->output ? options->output : path;
    if (!read_sun(own->sun, &terrain.sun))
        return refuse("--sun takes a direction, such as 0.5,-0.7,-0.4");
    if (!is_terrain && (own->width || own->sun || own->unlit))
        return refuse("--width, --sun and --unlit are for a .terrain file");
    if (!reel_path_has_extension(output, ".mega") || strcmp(output, options->path) == 0)
        return refuse("--output must name another file, whose name ends in .mega");
    reel_error error;
    if (!inspect_expect(options->path, "|image|terrain|folder|",
                        "`reel bake megatexture` takes an image, a terrain or a folder of tiles",
                        &error))
        return tool_fail(&error);
    row_source *source = NULL;
    if (is_folder)
        source = tile_rows_open(options->path, own->row_first, &error);
    else if (!is_terrain)
        source = image_rows_open(options->path, &error);
    else if ((terrain.jobs = reel_jobs_create(options->threads > 0 ? options->threads : 0,
                                              REEL_SIMD_BEST, &error)))
        source = terrain_rows_open(options->path, &terrain, &error);
    bool is_baked = source && bake(source, output, is_terrain ? !own->unlit : own->lit, &error);
    rows_close(source);
    reel_jobs_destroy(terrain.jobs);
    return is_baked ? TOOL_DONE : tool_fail(&error);
}

#define OWN(field) offsetof(bake_settings, field)

static const tool_flag flags[] = {
    {"--width", "PIXELS", FLAG_INTEGER, OWN(width), "about how wide a terrain is baked (4096)", 1,
     REEL_MAX_MEGATEXTURE_SIZE},
    {"--sun", "X,Y,Z", FLAG_TEXT, OWN(sun), "the way that the light on a terrain travels"},
    {"--unlit", "", FLAG_SWITCH, OWN(unlit), "leaves a terrain for the game to light"},
    {"--lit", "", FLAG_SWITCH, OWN(lit), "an image has its light in it, as a photograph does"},
    {"--row-first", "", FLAG_SWITCH, OWN(row_first), "tiles are named by row, then column"},
    {NULL},
};

const tool_command command_bake_megatexture = {
    .name = "bake megatexture",
    .operand = "SOURCE",
    .summary = "Turns an image, a folder of tiles or a terrain into a megatexture",
    .flags = " --output --threads ",
    .run = run_bake,
    .own_flags = flags,
    .own_defaults = &(const bake_settings){0},
    .own_size = sizeof(bake_settings),
};
