// The plain 2D program, and games' shaders with their uniforms and errors.
#include "paint.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "embedded/lettering_glsl.h"
#include "embedded/paint_glsl.h"

static bool explain(const char *name, const char *log, reel_error *error) {
    if (gl_program_explain(name, log, error))
        return false;
    if (strstr(log, "does not link") && strstr(log, "effect"))
        return reel_fail(error, "%s:1:1: it must define vec4 effect(vec2 uv, vec4 color)", name);
    return reel_fail(error, "%s", log);
}

static void list_uniforms(paint_program *program) {
    GLint count = 0;
    glGetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
    for (int i = 0; i < count && program->uniform_count < PAINT_MAX_UNIFORMS; i++) {
        paint_uniform *uniform = &program->uniforms[program->uniform_count];
        GLint size;
        glGetActiveUniform(program->name, i, sizeof uniform->name, NULL, &size, &uniform->type,
                           uniform->name);
        uniform->location = glGetUniformLocation(program->name, uniform->name);
        if (strncmp(uniform->name, "reel_", 5) != 0 && strcmp(uniform->name, "time") != 0)
            program->uniform_count++;
    }
}

bool paint_program_create(painter *self, paint_program *program, const char *name,
                          const char *effect, reel_error *error) {
    reel_bytes guarded = {0};
    reel_bytes_print(&guarded, "#ifdef FRAGMENT\n#line 1\n%s\n#endif\n", effect ? effect : "");
    if (guarded.failed)
        return reel_fail(error, "%s: out of memory", name);
    gl_program_def def = {
        name, effect ? "#define EFFECT" : NULL, {paint_glsl, (const char *)guarded.data}};
    reel_error log;
    GLuint made = gl_program_create(self->device, &def, &log);
    reel_bytes_free(&guarded);
    if (!made)
        return explain(name, log.message, error);
    gl_destroy(self->device, GL_KIND_PROGRAM, &program->name);
    *program = (paint_program){made, glGetUniformLocation(made, "reel_to_clip"),
                               glGetUniformLocation(made, "reel_to_units"),
                               glGetUniformLocation(made, "time")};
    list_uniforms(program);
    return true;
}

// A version that does not compile is reported, and the last one that did goes on.
static const paint_program *find_program(painter *self, const char *name, reel_asset_id id,
                                         const char *text) {
    uint64_t name_hash = reel_hash_text(0, name);
    int index = 0;
    while (index < self->shaders.count && self->shaders.items[index].name_hash != name_hash)
        index++;
    if (index == self->shaders.count) {
        if (!PAINT_ROOM(&self->batch, self->shaders, index + 1))
            return NULL;
        self->shaders.items[self->shaders.count++] = (paint_shader){.name_hash = name_hash};
    }
    paint_shader *shader = &self->shaders.items[index];
    shader->last_frame = self->frame_number;
    if (shader->id != id) {
        shader->id = id;
        shader->problem.message[0] = '\0';
        paint_program_create(self, &shader->program, name, text, &shader->problem);
    }
    if (shader->problem.message[0])
        paint_report(self, "%s", shader->problem.message);
    return shader->program.name ? &shader->program : NULL;
}

// The value that was set last, or NULL.
static const drawing_uniform *find_value(const reel_drawing *drawing, const drawing_effect *effect,
                                         const char *name) {
    const drawing_uniform *values = drawing->uniforms.items;
    for (int i = effect->last_uniform; i != DRAWING_NONE; i = values[i].previous) {
        if (strcmp(drawing_chars(drawing, values[i].name), name) == 0)
            return &values[i];
    }
    return NULL;
}

static bool set_numbers(const paint_uniform *uniform, reel_vec4 value) {
    switch (uniform->type) {
    case GL_FLOAT:
    case GL_BOOL:
        glUniform1f(uniform->location, value.x);
        return true;
    case GL_FLOAT_VEC2:
        glUniform2f(uniform->location, value.x, value.y);
        return true;
    case GL_FLOAT_VEC3:
        glUniform3f(uniform->location, value.x, value.y, value.z);
        return true;
    case GL_FLOAT_VEC4:
        glUniform4f(uniform->location, value.x, value.y, value.z, value.w);
        return true;
    case GL_INT:
        glUniform1i(uniform->location, (int)reel_clamp(value.x, -2e9f, 2e9f));
        return true;
    default:
        return false;
    }
}

static bool set_image(const paint_pass *pass, const paint_uniform *uniform, int resource,
                      int unit) {
    painter *self = pass->painter;
    if (unit >= PAINT_UNITS)
        return false;
    paint_texture texture = {0};
    if (resource != DRAWING_NONE) {
        const paint_image *image = &self->images.items[resource];
        texture = paint_image_texture(image, pass->is_hard || image->is_hard, !image->canvas);
    }
    batch_bind_texture(&self->batch, unit, texture);
    glUniform1i(uniform->location, unit);
    return true;
}

// What the game did not set is zero, whatever an earlier use left there.
static void set_uniforms(const paint_pass *pass, const paint_program *program,
                         const drawing_effect *effect, const char *file) {
    int unit = 1;
    for (int i = 0; i < program->uniform_count; i++) {
        const paint_uniform *uniform = &program->uniforms[i];
        const drawing_uniform *given = find_value(pass->drawing, effect, uniform->name);
        int resource = given ? given->resource : DRAWING_NONE;
        bool is_image = uniform->type == GL_SAMPLER_2D;
        bool is_set = is_image ? set_image(pass, uniform, resource, unit++)
                               : set_numbers(uniform, given ? given->value : (reel_vec4){0});
        if (!is_set)
            paint_report(pass->painter,
                         "%s: the uniform '%s' must be a float, int, bool, vec2, vec3 or vec4, or "
                         "one of up to %d sampler2D",
                         file, uniform->name, PAINT_UNITS - 1);
        else if (given && is_image != (resource != DRAWING_NONE))
            paint_report(pass->painter, "%s: the uniform '%s' takes %s", file, uniform->name,
                         is_image ? "an image, not numbers" : "numbers, not an image");
    }
}

static bool is_in_name(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = text; word[0] && (at = strstr(at, word)); at++) {
        if ((at == text || !is_in_name(at[-1])) && !is_in_name(at[strlen(word)]))
            return true;
    }
    return false;
}

// A compiler drops a uniform that is not used, so only the text tells whether a name is misspelt.
static void check_names(const paint_pass *pass, const paint_program *program,
                        const drawing_effect *effect, const char *file, const char *text) {
    const drawing_uniform *values = pass->drawing->uniforms.items;
    for (int i = effect->last_uniform; i != DRAWING_NONE; i = values[i].previous) {
        reel_suggestion nearest = {.wanted = drawing_chars(pass->drawing, values[i].name)};
        if (has_word(text, nearest.wanted))
            continue;
        for (int known = 0; known < program->uniform_count; known++)
            reel_suggestion_offer(&nearest, program->uniforms[known].name);
        paint_report(pass->painter, "%s: there is no uniform '%s'%s", file, nearest.wanted,
                     nearest.hint);
    }
}

static void use_program(const paint_pass *pass, const paint_program *program) {
    float up = pass->is_texture ? -1 : 1;
    float unit = 1 / pass->fit.scale;
    glUseProgram(program->name);
    glUniform4f(program->to_clip, 2.0f / pass->target->def.width,
                -up * 2 / pass->target->def.height, -1, up);
    glUniform3f(program->to_units, -pass->fit.offset.x * unit, -pass->fit.offset.y * unit, unit);
}

static bool use_shader(const paint_pass *pass, const drawing_effect *effect) {
    const drawing_resource *resource = &pass->drawing->resources.items[effect->resource];
    const char *file = drawing_chars(pass->drawing, resource->name);
    const reel_assets *assets = pass->frame->assets;
    const char *text = assets ? reel_assets_find(assets, resource->id, REEL_ASSET_KIND_TEXT) : NULL;
    const paint_program *program =
        text ? find_program(pass->painter, file, resource->id, text) : NULL;
    if (!program)
        return false;
    use_program(pass, program);
    glUniform1f(program->time, effect->time - pass->lag);
    check_names(pass, program, effect, file, text);
    set_uniforms(pass, program, effect, file);
    return true;
}

void paint_use_effect(const paint_pass *pass, int effect) {
    if (effect == DRAWING_NONE || !use_shader(pass, &pass->drawing->effects.items[effect]))
        use_program(pass, &pass->painter->plain);
}

// Sets the row of a matrix that gives how far a position is along one side of a tile.
static void set_tile_side(const paint_pass *pass, const char *name, reel_vec2 corner,
                          reel_vec2 side) {
    glUniform3f(glGetUniformLocation(pass->painter->lettering.name, name), side.x * pass->fit.scale,
                side.y * pass->fit.scale, v2_dot(side, v2_sub(pass->fit.offset, corner)));
}

void paint_use_lettering(const paint_pass *pass, const paint_image *image, paint_box tile) {
    painter *self = pass->painter;
    reel_error error;
    if (!self->lettering.name &&
        !paint_program_create(self, &self->lettering, "lettering", lettering_glsl, &error)) {
        paint_report(self, "%s", error.message);
        return;
    }
    use_program(pass, &self->lettering);
    bool is_shrunk = 1.5f * tile.size.y < (float)image->height;
    batch_bind_texture(&self->batch, 1,
                       paint_image_texture(image, pass->is_hard || image->is_hard, is_shrunk));
    glUniform1i(glGetUniformLocation(self->lettering.name, "pattern"), 1);
    reel_vec2 axis = tile.place.axis;
    set_tile_side(pass, "across", tile.place.origin, v2_scale(axis, 1 / tile.size.x));
    set_tile_side(pass, "down", tile.place.origin, v2_scale(v2(-axis.y, axis.x), 1 / tile.size.y));
}

void paint_sweep_shaders(painter *self, const reel_assets *assets) {
    for (int i = self->shaders.count - 1; i >= 0; i--) {
        paint_shader *shader = &self->shaders.items[i];
        if (shader->last_frame == self->frame_number ||
            (assets && reel_assets_find(assets, shader->id, REEL_ASSET_KIND_TEXT)))
            continue;
        gl_destroy(self->device, GL_KIND_PROGRAM, &shader->program.name);
        *shader = self->shaders.items[--self->shaders.count];
    }
}
