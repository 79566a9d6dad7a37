#include "programs.h"

#include <stdlib.h>

#include <reel/memory.h>

#include "embedded/atlas_glsl.h"
#include "embedded/beam_glsl.h"
#include "embedded/billboards_glsl.h"
#include "embedded/bloom_glsl.h"
#include "embedded/blur_glsl.h"
#include "embedded/capture_glsl.h"
#include "embedded/caster_glsl.h"
#include "embedded/decals_glsl.h"
#include "embedded/finish_glsl.h"
#include "embedded/frame_glsl.h"
#include "embedded/haze_glsl.h"
#include "embedded/lamps_glsl.h"
#include "embedded/light_glsl.h"
#include "embedded/lines_glsl.h"
#include "embedded/moments_glsl.h"
#include "embedded/murk_glsl.h"
#include "embedded/particle_color_glsl.h"
#include "embedded/particles_glsl.h"
#include "embedded/ripple_glsl.h"
#include "embedded/screen_glsl.h"
#include "embedded/shadow_glsl.h"
#include "embedded/sky_glsl.h"
#include "embedded/sprites_glsl.h"
#include "embedded/surface_glsl.h"
#include "embedded/terrain_glsl.h"
#include "embedded/terrain_vertex_glsl.h"
#include "embedded/vertex_glsl.h"
#include "embedded/water_glsl.h"
#include "embedded/water_surface_glsl.h"

static const gl_program_def sources[] = {
    [PROGRAM_SURFACE] = {"surface",
                         NULL,
                         {frame_glsl, vertex_glsl, shadow_glsl, lamps_glsl, light_glsl,
                          surface_glsl}},
    [PROGRAM_CASTER] = {"shadow caster", NULL, {frame_glsl, vertex_glsl, caster_glsl}},
    [PROGRAM_TERRAIN] = {"terrain",
                         NULL,
                         {frame_glsl, terrain_vertex_glsl, shadow_glsl, lamps_glsl, light_glsl,
                          terrain_glsl}},
    [PROGRAM_SKY] = {"sky", NULL, {frame_glsl, sky_glsl}},
    [PROGRAM_LINES] = {"debug lines", NULL, {frame_glsl, lines_glsl}},
    [PROGRAM_FINISH] = {"finish", NULL, {frame_glsl, screen_glsl, finish_glsl}},
    [PROGRAM_MOMENTS] = {"shadow moments", NULL, {frame_glsl, screen_glsl, moments_glsl}},
    [PROGRAM_BLUR] = {"shadow blur", NULL, {frame_glsl, screen_glsl, blur_glsl}},
    [PROGRAM_BEAM] = {"beam", NULL, {frame_glsl, screen_glsl, capture_glsl, lamps_glsl, beam_glsl}},
    [PROGRAM_BLOOM] = {"bloom", NULL, {frame_glsl, screen_glsl, bloom_glsl}},
    [PROGRAM_SPRITES] = {"sprites", NULL, {frame_glsl, screen_glsl, sprites_glsl}},
    [PROGRAM_BILLBOARDS] = {"sprites in 3D", NULL, {frame_glsl, billboards_glsl}},
    [PROGRAM_PARTICLES] = {"particles",
                           NULL,
                           {frame_glsl, capture_glsl, shadow_glsl, lamps_glsl, water_glsl,
                            atlas_glsl, particles_glsl, particle_color_glsl}},
    [PROGRAM_HAZE] = {"haze",
                      NULL,
                      {frame_glsl, capture_glsl, atlas_glsl, particles_glsl, haze_glsl}},
    [PROGRAM_DECALS] = {"decals",
                        NULL,
                        {frame_glsl, shadow_glsl, lamps_glsl, light_glsl, atlas_glsl, decals_glsl}},
    [PROGRAM_RIPPLE] = {"ripple", NULL, {frame_glsl, screen_glsl, ripple_glsl}},
    [PROGRAM_MURK] = {"murk",
                      NULL,
                      {frame_glsl, screen_glsl, capture_glsl, shadow_glsl, water_glsl, murk_glsl}},
    [PROGRAM_WATER] = {"water",
                       NULL,
                       {frame_glsl, capture_glsl, shadow_glsl, lamps_glsl, light_glsl, water_glsl,
                        water_surface_glsl}},
};

static void write_defines(reel_bytes *text, uint32_t features) {
    static const char *const names[] = {
        "BASE_MAP",      "METAL_MAP",    "NORMAL_MAP",   "OCCLUSION_MAP",
        "EMISSIVE_MAP",  "NORMALS",      "TANGENTS",     "COLORS",
        "SKIN",          "WIDE_SKIN",    "MORPH",        "POINTS",
        "LIT",           "GLOW",         "MASK",         "BLEND",
        "FOG",           "LIGHTS",       "SHADOW",       "SOFT_SHADOW",
        "SOFTER_SHADOW", "MULTISAMPLED", "LAMP_MAPS",    "LAMP_IMAGES",
        "STAGE",         "MIRROR",       "SIMPLE_LIGHT", "SURFACE_SHADER",
        "VERTEX_SHADER", "CANVAS"};
    reel_bytes_print(text, "#define TABLE_WIDTH %d\n", TABLE_WIDTH);
    for (int i = 0; i < REEL_COUNT(names); i++)
        reel_bytes_print(text, "#define %s %u\n", names[i], features >> i & 1);
}

static void connect(program *made) {
    static const char *const samplers[UNIT_STAGE_IMAGES] = {
        "u_base_map",    "u_metal_map",   "u_normal_map", "u_occlusion_map", "u_emissive_map",
        "u_shadow_map",  "u_poses",       "u_morphs",     "u_lamps",         "u_lamp_shadows",
        "u_lamp_images", "u_scene_color", "u_scene_depth"};
    glUseProgram(made->name);
    for (int unit = 0; unit < UNIT_STAGE_IMAGES; unit++)
        glUniform1i(glGetUniformLocation(made->name, samplers[unit]), unit);
    static const char *const images[] = {"u_image_0", "u_image_1", "u_image_2", "u_image_3"};
    for (int i = 0; made->kind == PROGRAM_TERRAIN && i < REEL_COUNT(images); i++)
        glUniform1i(glGetUniformLocation(made->name, images[i]), UNIT_STAGE_IMAGES + i);
    made->to_clip = glGetUniformLocation(made->name, "u_to_clip");
    made->material = glGetUniformLocation(made->name, "u_material");
    made->stage = glGetUniformLocation(made->name, "u_stage");
}

bool program_compile(program *made, gl_device *device, const char *extra, reel_error *error) {
    reel_bytes defines = {0};
    write_defines(&defines, made->features);
    gl_program_def def = sources[made->kind];
    def.defines = (const char *)defines.data;
    int count = 0;
    while (def.pieces[count])
        count++;
    def.pieces[count] = extra;
    if (defines.failed)
        reel_fail(error, "%s: out of memory", def.name);
    else
        made->name = gl_program_create(device, &def, error);
    reel_bytes_free(&defines);
    if (made->name)
        connect(made);
    return made->name != 0;
}

const program *program_use(program_cache *cache, gl_device *device, program_kind kind,
                           uint32_t features, reel_error *error) {
    for (int i = 0; i < cache->count; i++) {
        const program *known = &cache->programs[i];
        if (known->kind == kind && known->features == features) {
            glUseProgram(known->name);
            return known;
        }
    }
    if (!REEL_RESERVE(NULL, cache->programs, cache->capacity, cache->count + 1)) {
        reel_fail(error, "out of memory for a shader");
        return NULL;
    }
    program made = {kind, features};
    if (!program_compile(&made, device, NULL, error))
        return NULL;
    cache->programs[cache->count] = made;
    return &cache->programs[cache->count++];
}

const char *program_name(program_kind kind) {
    return sources[kind].name;
}

void program_cache_free(program_cache *cache, gl_device *device) {
    for (int i = 0; i < cache->count; i++)
        gl_destroy(device, GL_KIND_PROGRAM, &cache->programs[i].name);
    for (int i = 0; i < cache->user_count; i++)
        gl_destroy(device, GL_KIND_PROGRAM, &cache->users[i].made.name);
    free(cache->programs);
    free(cache->users);
    *cache = (program_cache){0};
}
