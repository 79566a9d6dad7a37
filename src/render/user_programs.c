// Programs with a material's shaders in them. A version that does not compile is reported, and the
// last one that did goes on.
#include <stdlib.h>
#include <string.h>

#include "asset/material/material.h"
#include "programs.h"

#define OWN_PREFIX "reel_own_"

// The engine's names that a user may well want too. The user's text comes last, and gets others.
static const char *const shared_names[] = {
    "surface",  "vertex",        "shade",          "frame",       "pixel",     "joint",
    "compare",  "filtered",      "dither",         "expose",      "square",    "saturate",
    "look_up",  "painted",       "base_color",     "sky_color",   "fog_color", "fog_amount",
    "tone_map", "ambient_light", "safe_normalize", "screen_spot", "map_uv",    "mesh_normal"};

typedef struct shader_kind {
    const char *guard, *type, *function;
} shader_kind;

static const shader_kind surface_kind = {"FRAGMENT", "Surface", "surface"};
static const shader_kind vertex_kind = {"VERTEX", "Vertex", "vertex"};

// Declares the stage's inputs, and the function through which the engine calls the user's.
static void write_shader(reel_bytes *text, const material_stage *stage, const shader_kind *kind,
                         const char *own) {
    static const char *const types[] = {NULL, "float", "vec2", "vec3", "vec4"};
    reel_bytes_print(text, "#ifdef %s\n", kind->guard);
    for (int i = 0; i < REEL_COUNT(shared_names); i++)
        reel_bytes_print(text, "#define %s " OWN_PREFIX "%s\n", shared_names[i], shared_names[i]);
    reel_bytes_print(text, "#line 1\nfloat time; void %s(inout %s it); ", kind->function,
                     kind->type);
    for (int i = 0; i < stage->uniform_count; i++)
        reel_bytes_print(text, "%s %s; ", types[stage->uniforms[i].size], stage->uniforms[i].name);
    for (int i = 0; i < stage->image_count; i++)
        reel_bytes_print(text, "uniform sampler2D %s; ", stage->image_names[i]);
    reel_bytes_print(text, "void run_user_shader(inout %s reel_it) { time = stage_time(); ",
                     kind->type);
    for (int i = 0; i < stage->uniform_count; i++)
        reel_bytes_print(text, "%s = %s(u_stage[%d]); ", stage->uniforms[i].name,
                         types[stage->uniforms[i].size], STAGE_SETTINGS + i);
    reel_bytes_print(text, "%s(reel_it); }\n#line 1\n%s\n#endif\n", kind->function, own);
}

static void remove_prefixes(char *message) {
    for (char *at; (at = strstr(message, OWN_PREFIX));)
        memmove(at, at + strlen(OWN_PREFIX), strlen(at) - strlen(OWN_PREFIX) + 1);
}

static void explain(const material_stage *stage, const char *log, reel_error *problem) {
    bool in_vertex = strstr(log, "the vertex shader does not") || strstr(log, OWN_PREFIX "vertex'");
    in_vertex = stage->vertex_shader.text && (in_vertex || !stage->surface_shader.text);
    const char *file = in_vertex ? stage->vertex_shader.path : stage->surface_shader.path;
    const shader_kind *kind = in_vertex ? &vertex_kind : &surface_kind;
    if (strstr(log, "does not link") && strstr(log, OWN_PREFIX))
        reel_fail(problem, "%s:1:1: it must define void %s(inout %s %c)", file, kind->function,
                  kind->type, kind->function[0]);
    else if (!gl_program_explain(file, log, problem))
        reel_fail(problem, "%s:1:1: %s", file, log);
    remove_prefixes(problem->message);
}

static void bind_images(GLuint name, const material_stage *stage) {
    for (int i = 0; i < stage->image_count; i++) {
        reel_bytes renamed = {0};
        reel_bytes_print(&renamed, OWN_PREFIX "%s", stage->image_names[i]);
        glUniform1i(glGetUniformLocation(name, stage->image_names[i]), UNIT_STAGE_IMAGES + i);
        if (!renamed.failed)
            glUniform1i(glGetUniformLocation(name, (const char *)renamed.data),
                        UNIT_STAGE_IMAGES + i);
        reel_bytes_free(&renamed);
    }
}

static void rebuild(user_program *entry, gl_device *device, const material_stage *stage) {
    reel_bytes text = {0};
    if (entry->made.features & FEATURE_SURFACE_SHADER)
        write_shader(&text, stage, &surface_kind, stage->surface_shader.text);
    if (entry->made.features & FEATURE_VERTEX_SHADER)
        write_shader(&text, stage, &vertex_kind, stage->vertex_shader.text);
    program made = {entry->made.kind, entry->made.features};
    reel_error log = {"out of memory"};
    entry->version = stage->shader_version;
    entry->problem.message[0] = '\0';
    if (!text.failed && program_compile(&made, device, (const char *)text.data, &log)) {
        bind_images(made.name, stage);
        gl_destroy(device, GL_KIND_PROGRAM, &entry->made.name);
        entry->made = made;
    } else {
        explain(stage, log.message, &entry->problem);
    }
    reel_bytes_free(&text);
}

static user_program *find_entry(program_cache *cache, program_kind kind, uint32_t features,
                                uint64_t name) {
    for (user_program *entry = cache->users; entry < cache->users + cache->user_count; entry++)
        if (entry->name == name && entry->made.kind == kind && entry->made.features == features)
            return entry;
    if (!REEL_RESERVE(NULL, cache->users, cache->user_capacity, cache->user_count + 1))
        return NULL;
    cache->users[cache->user_count] = (user_program){{kind, features}, name};
    return &cache->users[cache->user_count++];
}

const program *program_use_stage(program_cache *cache, gl_device *device, program_kind kind,
                                 uint32_t features, const material_stage *stage,
                                 reel_error *error) {
    user_program *entry = find_entry(cache, kind, features, stage->shader_name);
    if (!entry) {
        reel_fail(error, "out of memory for a shader");
        return NULL;
    }
    if (entry->version != stage->shader_version)
        rebuild(entry, device, stage);
    if (entry->problem.message[0] && !cache->problem.message[0])
        cache->problem = entry->problem;
    if (!entry->made.name)
        return program_use(cache, device, kind, features & ~USER_FEATURES, error);
    glUseProgram(entry->made.name);
    return &entry->made;
}
