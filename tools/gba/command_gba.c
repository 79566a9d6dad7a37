// `reel gba` and `reel gba export`.
#include <stdio.h>
#include <string.h>

#include "../tool.h"
#include "cartridge_file.h"
#include "map_export.h"

typedef struct gba_flags {
    const char *logo;
} gba_flags;

static double kilobytes(size_t bytes) {
    return (double)bytes / 1024;
}

static void print_use(const char *path, const cartridge_file *file, const reel_retro_art *art) {
    printf("Wrote %s\n", path);
    printf("ROM      %7.1f KB of %d: code %.1f, characters %.1f, maps %.1f, sprites %.1f, "
           "sound %.1f\n",
           kilobytes(file->bytes.size), CARTRIDGE_ROM >> 10, kilobytes(file->code_bytes),
           kilobytes(art->character_bytes), kilobytes(art->map_bytes), kilobytes(art->sprite_bytes),
           kilobytes(art->sound_bytes));
    printf("RAM      %7.1f KB of %d: the game's state %.1f\n", kilobytes(file->ram_bytes),
           CARTRIDGE_RAM >> 10, kilobytes(file->state_bytes));
    printf("Fast RAM %7.1f KB of %d; the rest is the stack\n", kilobytes(file->fast_bytes),
           CARTRIDGE_FAST_RAM >> 10);
    printf("%d characters and %d colours are shared, of %d characters in all",
           art->shared_characters, art->shared_colors, art->characters);
    if (art->plain_map_bytes > 0)
        printf(". Maps are packed to %.0f%%",
               100.0 * (double)art->map_bytes / (double)art->plain_map_bytes);
    printf(".\n\n%-16s %7s %10s  %s\n", "Stage", "Colours", "Characters", "Busiest screen");
    for (const reel_retro_stage_facts *stage = art->stages; stage < art->stages + art->stage_count;
         stage++)
        printf("%-16s %7d %10d  %d of %d, at %d, %d\n", stage->name, stage->colors,
               stage->characters, stage->busiest, stage->room, stage->busiest_x, stage->busiest_y);
}

static bool check_folder(const char *folder, reel_error *error) {
    char path[REEL_PATH_SIZE];
    if (!reel_folder_exists(folder))
        return reel_fail(error, "%s: no such folder", folder);
    return (reel_folder_find(folder, "cartridge.reel", path, NULL) && reel_file_exists(path)) ||
           reel_fail(error,
                     "%s: holds no cartridge.reel. Start a game for the console with "
                     "`reel new DIR --template gba`",
                     folder);
}

static int run_gba(const tool_options *options) {
    const gba_flags *flags = options->own;
    const char *output = options->output ? options->output : "game.gba";
    if (!reel_path_has_extension(output, ".gba")) {
        fprintf(stderr, "reel gba: --output %s: expected a name that ends in .gba\n", output);
        return TOOL_USAGE;
    }
    reel_error error;
    reel_retro_art *art = check_folder(options->path, &error)
                              ? reel_retro_art_build(reel_source_folder(options->path), &error)
                              : NULL;
    if (art && art->warnings.size > 0)
        for (const char *line = (char *)art->warnings.data; *line; line = strchr(line, '\n') + 1)
            fprintf(stderr, "warning: %.*s\n", (int)strcspn(line, "\n"), line);
    cartridge_file file = {0};
    bool is_made = art && cartridge_compile(options->path, options->demo, &file.bytes, &error) &&
                   cartridge_finish(&file, art, flags->logo, &error) &&
                   reel_file_write(output, file.bytes.data, file.bytes.size, &error);
    if (is_made)
        print_use(output, &file, art);
    reel_bytes_free(&file.bytes);
    reel_retro_art_destroy(art);
    return is_made ? TOOL_DONE : tool_fail(&error);
}

const tool_command command_gba = {
    .name = "gba",
    .operand = "DIR",
    .summary = "Builds a Game Boy Advance cartridge file",
    .flags = " --output --demo ",
    .run = run_gba,
    .own_flags =
        (const tool_flag[]){{"--logo", "FILE", FLAG_TEXT, offsetof(gba_flags, logo),
                             "copy the logo that a console wants from this cartridge file"},
                            {0}},
    .own_size = sizeof(gba_flags),
};

static int run_export(const tool_options *options) {
    reel_error error;
    reel_bytes report = {0};
    reel_iso_map *map = reel_iso_map_load((reel_source){0}, options->path, &error);
    bool is_done = map && map_export(map, options->path, options->output, &report, &error) &&
                   map_check_layers((reel_source){0}, map, options->path, &report, &error);
    fputs(report.data ? (char *)report.data : "", stdout);
    reel_bytes_free(&report);
    reel_iso_map_destroy(map);
    return is_done ? TOOL_DONE : tool_fail(&error);
}

const tool_command command_gba_export = {
    .name = "gba export",
    .operand = "F.map",
    .summary = "Writes a map's template and collision data, and checks its layers",
    .flags = " --output ",
    .run = run_export,
};
