// The experiments. Each changes OpenGL's state round one call and puts it back, so no shader and no
// pass knows of them.
#include "probe.h"

#include <stdlib.h>
#include <string.h>

// What each layer multiplies the frame by, as linear light.
#define OVERDRAW_TINT 0.85f, 0.55f, 0.3f
#define MARK_TINT 1.0f, 0.12f, 0.55f

static int larger_side(const gl_texture_def *def, int level) {
    return (def->width > def->height ? def->width : def->height) >> level;
}

static GLuint bound_texture(void) {
    GLint texture = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
    return (GLuint)texture;
}

void probe_shrink_textures(gl_probe *probe, bool is_shrunk) {
    GLuint bound = bound_texture();
    for (probe_entry *entry = probe->entries; entry < probe->entries + probe->entry_count;
         entry++) {
        if (!entry->texture.mipmaps || entry->is_array || entry->is_shrunk == is_shrunk)
            continue;
        int level = 0;
        while (is_shrunk && larger_side(&entry->texture, level) >= 4)
            level++;
        glBindTexture(GL_TEXTURE_2D, entry->name);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, level);
        entry->is_shrunk = is_shrunk;
    }
    glBindTexture(GL_TEXTURE_2D, bound);
}

// Gives the bound texture a colour for each of its mipmaps.
static bool fill_tinted(const gl_texture_def *def) {
    static const uint8_t tints[][4] = {{110, 160, 255, 255},
                                       {90, 220, 110, 255},
                                       {250, 215, 70, 255},
                                       {245, 75, 60, 255},
                                       {40, 80, 220, 255}};
    const int reddest = 3, dark_check = 4;
    uint8_t *pixels = malloc((size_t)def->width * def->height * 4);
    for (int level = 0; pixels && larger_side(def, level) > 0; level++) {
        int width = def->width >> level ? def->width >> level : 1;
        int height = def->height >> level ? def->height >> level : 1;
        for (int i = 0; i < width * height; i++) {
            bool is_dark = level == 0 && (i % width + i / width) % 2;
            memcpy(pixels + (size_t)i * 4,
                   tints[is_dark           ? dark_check
                         : level < reddest ? level
                                           : reddest],
                   4);
        }
        glTexImage2D(GL_TEXTURE_2D, level, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, pixels);
    }
    free(pixels);
    return pixels != NULL;
}

// The base colour is on the first unit. Returns the texture to bind there again.
static GLuint swap_in_tinted(gl_probe *probe) {
    glActiveTexture(GL_TEXTURE0);
    GLuint original = bound_texture();
    probe_entry *entry = probe_find(probe, GL_KIND_TEXTURE, original);
    if (!entry || !entry->texture.mipmaps)
        return original;
    bool is_new = !entry->tinted;
    if (is_new)
        glGenTextures(1, &entry->tinted);
    glBindTexture(GL_TEXTURE_2D, entry->tinted);
    if (is_new && !fill_tinted(&entry->texture))
        glBindTexture(GL_TEXTURE_2D, original);
    return original;
}

// Multiplies what the call covers by a colour, whatever its shader gives.
static void draw_tint(const gl_call *call, float red, float green, float blue) {
    static const GLenum names[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                   GL_BLEND_DST_ALPHA};
    GLint factors[4];
    for (int i = 0; i < REEL_COUNT(names); i++)
        glGetIntegerv(names[i], &factors[i]);
    bool was_blending = glIsEnabled(GL_BLEND);
    glEnable(GL_BLEND);
    glBlendColor(red, green, blue, 1);
    glBlendFunc(GL_ZERO, GL_CONSTANT_COLOR);
    gl_draw_plainly(call);
    glBlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    gl_set(GL_BLEND, was_blending);
}

void probe_mark(const gl_call *call) {
    draw_tint(call, MARK_TINT);
}

static void draw_mesh(gl_probe *probe, gl_call call) {
    const reel_experiments *experiments = &probe->wanted.experiments;
    bool is_wire = experiments->wireframe && call.mode == GL_TRIANGLES;
    GLuint original = experiments->texel_density ? swap_in_tinted(probe) : 0;
    // OpenGL ES has no wireframe; one line through all the corners comes close.
    if (is_wire && probe->device->es)
        call.mode = GL_LINE_STRIP;
    else if (is_wire)
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    if (experiments->overdraw)
        draw_tint(&call, OVERDRAW_TINT);
    else
        gl_draw_plainly(&call);
    if (is_wire && !probe->device->es)
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    if (original)
        glBindTexture(GL_TEXTURE_2D, original);
}

static void draw_in_role(gl_probe *probe, const gl_call *call) {
    if (call->role == GL_ROLE_MESH)
        draw_mesh(probe, *call);
    else if (call->role != GL_ROLE_BACKDROP || !probe->wanted.experiments.overdraw)
        gl_draw_plainly(call);
}

void probe_experiment(gl_probe *probe, const gl_call *call) {
    const reel_experiments *experiments = &probe->wanted.experiments;
    bool is_scene = call->role != GL_ROLE_FILTER && call->role != GL_ROLE_FLAT;
    if (is_scene && experiments->no_draws)
        return;
    if (!is_scene || !experiments->one_pixel) {
        draw_in_role(probe, call);
        return;
    }
    GLint box[4];
    glGetIntegerv(GL_SCISSOR_BOX, box);
    bool was_scissored = glIsEnabled(GL_SCISSOR_TEST);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    draw_in_role(probe, call);
    glScissor(box[0], box[1], box[2], box[3]);
    gl_set(GL_SCISSOR_TEST, was_scissored);
}
