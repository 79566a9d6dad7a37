// `reel bake ao`: ambient occlusion for models and scenes.
#include "bake.h"

#include <stdio.h>
#include <stdlib.h>

#include <reel/model_write.h>

#include "../import/import.h"
#include "../inspect.h"
#include "asset/bake_key.h"

enum {
    MODEL_MAP_SIZE = 512,
    SCENE_MAP_SIZE = 1024
};

#define SCENE_RAY_LENGTH 3.0

// What a job reads.
typedef struct bake_inputs {
    reel_model *source, *high, *casting, *ground;
    posed_model original, posed_high, posed_casting, posed_ground;
    reel_image *mask;
} bake_inputs;

static reel_model *load_model(const char *path, reel_error *error) {
    reel_model *model = import_model((reel_source){0}, path, error);
    for (int i = 0; model && i < model->warning_count; i++)
        fprintf(stderr, "warning: %s\n", model->warnings[i]);
    if (!model || reel_model_stand_up(model, error))
        return model;
    reel_model_destroy(model);
    return NULL;
}

static bool read_inputs(const tool_options *options, const char *path, bake_inputs *in,
                        reel_error *error) {
    const bake_settings *settings = options->own;
    if (!reel_path_has_extension(path, ".scene"))
        in->source = load_model(path, error);
    else if (settings->high || settings->into != BAKE_INTO_LIGHT_MAP)
        return reel_fail(error, "%s: a scene is baked only into a light map; leave out %s", path,
                         settings->high ? "--high" : "--into");
    else if (!bake_read_scene(path, options->game, &in->source, &in->casting, error))
        return false;
    if (!in->source)
        return false;
    in->high = settings->high ? load_model(settings->high, error) : NULL;
    if (settings->high && !in->high)
        return false;
    in->mask = settings->mask ? reel_image_load((reel_source){0}, settings->mask, error) : NULL;
    return !settings->mask || in->mask;
}

// A floor just under the model, which reaches as far as any ray.
static reel_model *make_ground(reel_bounds box, float size, reel_error *error) {
    float y = box.min.y - size * 1e-3f, x = box.min.x, z = box.min.z, reach = 100 * size;
    const reel_vec3 corners[] = {{x - reach, y, z - reach},
                                 {x - reach, y, z + reach},
                                 {x + reach, y, z + reach},
                                 {x + reach, y, z - reach}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return reel_model_from_mesh(&(reel_mesh_def){corners, 4, indices, 6}, error);
}

static void choose_defaults(bake_job *job, double size) {
    bake_settings *settings = &job->settings;
    if (settings->length == 0)
        settings->length = settings->dome ? 1e30 : job->is_scene ? SCENE_RAY_LENGTH : size / 2;
    if (settings->size == 0)
        settings->size = job->is_scene ? SCENE_MAP_SIZE : MODEL_MAP_SIZE;
    if (settings->dirt_size == 0)
        settings->dirt_size = job->is_scene ? 1 : size / 8;
    if (settings->reach == 0)
        settings->reach = size / 10;
    if (settings->dirt < 0)
        settings->dirt = settings->mask != NULL;
    job->dark = reel_color_to_linear(settings->color);
    job->dirty = reel_color_to_linear(settings->dirt_color);
}

static bool pose(posed_model *posed, const reel_model *model, reel_error *error) {
    return !model || posed_model_init(posed, model, NULL, NULL, error);
}

static bool prepare(bake_job *job, bake_inputs *in, reel_error *error) {
    if (!bake_copy_model(job, in->source))
        return reel_fail(error, "out of memory");
    if (!pose(&in->original, in->source, error) || !pose(&job->surface, job->model, error))
        return false;
    if (in->original.triangle_count == 0)
        return reel_fail(error, "it has no triangles to bake");
    reel_bounds box = in->original.bounds;
    float size = reel_max(reel_vec3_distance(box.min, box.max), 1e-6f);
    choose_defaults(job, size);
    const bake_settings *settings = &job->settings;
    in->ground = settings->ground ? make_ground(box, size, error) : NULL;
    if ((settings->ground && !in->ground) || !pose(&in->posed_ground, in->ground, error) ||
        !pose(&in->posed_high, in->high, error) || !pose(&in->posed_casting, in->casting, error))
        return false;
    const posed_model *casters[] = {in->high ? &in->posed_high : &in->original, &in->posed_casting,
                                    &in->posed_ground};
    job->original = &in->original;
    job->mask = in->mask;
    job->casters = tracer_create(casters, REEL_COUNT(casters), error);
    job->detail = job->casters && in->high ? tracer_create(casters, 1, error) : NULL;
    if (!job->casters || (in->high && !job->detail))
        return false;
    float length = (float)settings->length;
    return (settings->dome
                ? tracer_fan_dome(&job->fan, settings->samples, length, settings->dome,
                                  settings->dome_angle * REEL_PI / 180, settings->softness)
                : tracer_fan_hemisphere(&job->fan, settings->samples, length)) ||
           reel_fail(error, "out of memory");
}

static bool bake(bake_job *job, reel_error *error) {
    bool is_baked = job->settings.into == BAKE_INTO_VERTICES ? bake_into_vertices(job, error)
                                                             : bake_into_maps(job, error);
    if (is_baked && job->is_scene)
        bake_strip_scene(job->model);
    return is_baked;
}

static void free_all(bake_job *job, bake_inputs *in) {
    tracer_destroy(job->casters);
    tracer_destroy(job->detail);
    free(job->fan.directions);
    for (int i = 0; i < job->image_count; i++)
        reel_image_destroy(job->images[i]);
    posed_model *posed[] = {&job->surface, &in->original, &in->posed_high, &in->posed_casting,
                            &in->posed_ground};
    reel_model *models[] = {job->model, in->source, in->high, in->casting, in->ground};
    for (int i = 0; i < REEL_COUNT(models); i++) {
        posed_model_free(posed[i]);
        reel_model_destroy(models[i]);
    }
    reel_image_destroy(in->mask);
}

static bool check_output(const bake_settings *settings, const char *output, reel_error *error) {
    if (!reel_path_has_extension(output, ".glb") && !reel_path_has_extension(output, ".gltf"))
        return reel_fail(error, "%s: the output's name must end in .glb or .gltf", output);
    return settings->overwrite || !settings->high ||
           batch_spare_input(settings->high, output, error);
}

static bool bake_file(const tool_options *options, const char *input, const char *output,
                      reel_jobs *jobs, reel_error *error) {
    bake_job job = {.settings = *(const bake_settings *)options->own,
                    .jobs = jobs,
                    .progress = {input},
                    .seed = options->seed < 0 ? 0 : (uint64_t)options->seed,
                    .is_scene = reel_path_has_extension(input, ".scene")};
    bake_inputs in = {0};
    bool is_done =
        inspect_expect(input, "|model|scene|", "`reel bake ao` takes a model or a scene", error) &&
        check_output(&job.settings, output, error) && read_inputs(options, input, &in, error) &&
        ((prepare(&job, &in, error) && bake(&job, error)) ||
         reel_fail_within(error, "%s", input)) &&
        reel_model_save(job.model, output, error);
    if (is_done)
        printf("%s: %d triangles\n", output, job.surface.triangle_count);
    free_all(&job, &in);
    return is_done;
}

static int run_bake(const tool_options *options) {
    const bake_settings *settings = options->own;
    return batch_run(options, BAKE_ENDING, settings->overwrite, bake_file);
}

static const reel_choice targets[] = {{"light-map", BAKE_INTO_LIGHT_MAP},
                                      {"color", BAKE_INTO_COLOR},
                                      {"vertices", BAKE_INTO_VERTICES},
                                      {NULL}};

#define AT(field) offsetof(bake_settings, field)

static const tool_flag flags[] = {
    {"--into", "WHAT", FLAG_CHOICE, AT(into), "light-map (the default), color or vertices",
     .choices = targets},
    {"--samples", "N", FLAG_INTEGER, AT(samples), "rays from each point (default 256)", 1, 65536},
    {"--length", "M", FLAG_NUMBER, AT(length),
     "how far rays reach (default half the model; 3 in a scene)", 1e-6, 1e9},
    {"--spread", "X", FLAG_NUMBER, AT(spread), "above 1, shade reaches farther out of corners",
     0.01, 16},
    {"--color", "RRGGBB", FLAG_COLOR, AT(color), "the colour of full shade (default black)"},
    {"--ground", "", FLAG_SWITCH, AT(ground), "stand the model on a floor"},
    {"--dome", "N", FLAG_INTEGER, AT(dome), "light it with a dome of N lights instead", 1, 65536},
    {"--dome-angle", "DEG", FLAG_NUMBER, AT(dome_angle),
     "how far down the dome goes (default 90; 180 is a ball)", 1, 180},
    {"--softness", "X", FLAG_NUMBER, AT(softness), "of the dome's shadows, from 0 to 1 (default 1)",
     0, 1},
    {"--size", "N", FLAG_INTEGER, AT(size), "the side of a new map (default 512; 1024 in a scene)",
     8, 8192},
    {"--padding", "N", FLAG_INTEGER, AT(padding), "texels around each patch (default 2)", 0, 64},
    {"--unwrap", "", FLAG_SWITCH, AT(unwrap), "make new UVs even if its own would do"},
    {"--dirt", "X", FLAG_NUMBER, AT(dirt), "how much dirt gathers in corners; 1 is plenty", 0, 16},
    {"--dirt-color", "RRGGBB", FLAG_COLOR, AT(dirt_color), "what dirt multiplies by (a brown)"},
    {"--dirt-size", "M", FLAG_NUMBER, AT(dirt_size), "the size of its blotches", 1e-6, 1e9},
    {"--mask", "IMAGE", FLAG_TEXT, AT(mask), "dirt gathers where this is white, instead"},
    {"--high", "MODEL", FLAG_TEXT, AT(high), "take occlusion and normals from a detailed model"},
    {"--reach", "M", FLAG_NUMBER, AT(reach),
     "how far to look for it (default a tenth of the model)", 1e-6, 1e9},
    {"--overwrite", "", FLAG_SWITCH, AT(overwrite), "let --output name an input"},
    {NULL},
};

static const bake_settings defaults = {.samples = 256,
                                       .padding = 2,
                                       .spread = 1,
                                       .dome_angle = 90,
                                       .softness = 1,
                                       .dirt = -1,
                                       .color = {0, 0, 0, 1},
                                       .dirt_color = {0.45f, 0.33f, 0.2f, 1}};

const tool_command command_bake_ao = {
    .name = "bake ao",
    .operand = "FILE...",
    .summary = "Bakes ambient occlusion into models or scenes",
    .flags = " --output --game --seed --threads ",
    .run = run_bake,
    .own_flags = flags,
    .own_defaults = &defaults,
    .own_size = sizeof defaults,
};
