// The textures, render buffers and programs that are alive.
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Of the things made in a frame, the one that is likeliest to stall it is named.
enum {
    RANK_BUFFER = 1,
    RANK_IMAGE,
    RANK_PROGRAM
};

probe_entry *probe_find(const gl_probe *probe, gl_kind kind, GLuint name) {
    for (int i = 0; i < probe->entry_count; i++)
        if (probe->entries[i].name == name && probe->entries[i].kind == kind)
            return &probe->entries[i];
    return NULL;
}

static probe_entry *add_entry(gl_probe *probe, gl_kind kind, GLuint name) {
    if (!probe || !name ||
        !REEL_RESERVE(NULL, probe->entries, probe->entry_capacity, probe->entry_count + 1))
        return NULL;
    probe->entries[probe->entry_count] = (probe_entry){kind, name};
    return &probe->entries[probe->entry_count++];
}

// Returns whether it is the one to name.
static bool count_made(gl_probe *probe, int rank) {
    if (!probe->is_watching)
        return false;
    probe->costs.made_count++;
    probe->made_rank = rank > probe->made_rank ? rank : probe->made_rank;
    return rank == probe->made_rank;
}

static int texel_bytes(GLenum format) {
    switch (format) {
    case GL_R8:
        return 1;
    case GL_RG32F:
    case GL_RGBA16F:
        return 8;
    case GL_RGBA32F:
        return 16;
    default:
        return 4;
    }
}

void probe_note_image(gl_probe *probe, gl_kind kind, GLuint name, const gl_texture_def *def,
                      int copies) {
    probe_entry *entry = add_entry(probe, kind, name);
    if (!entry)
        return;
    entry->texture = *def;
    entry->texture.pixels = NULL;
    entry->is_uploaded = def->pixels != NULL;
    entry->is_array = kind == GL_KIND_TEXTURE && copies > 0;
    entry->bytes =
        (int64_t)def->width * def->height * texel_bytes(def->format) * (copies ? copies : 1);
    entry->bytes += def->mipmaps ? entry->bytes / 3 : 0;
    probe->costs.texture_bytes += entry->bytes;
    if (count_made(probe, RANK_IMAGE))
        snprintf(probe->costs.made, sizeof probe->costs.made, "%s %d x %d",
                 def->pixels ? "texture" : "frame buffer", def->width, def->height);
}

// The names that are defined as 1.
static char *list_features(const char *defines) {
    reel_bytes names = {0};
    for (const char *line = defines; line && (line = strstr(line, "#define "));) {
        line += strlen("#define ");
        int length = (int)strcspn(line, " \n");
        if (strncmp(line + length, " 1\n", 3) == 0)
            reel_bytes_print(&names, "%s%.*s", names.size ? " " : "", length, line);
    }
    return (char *)names.data;
}

void probe_note_program(gl_probe *probe, GLuint name, const gl_program_def *def) {
    probe_entry *entry = add_entry(probe, GL_KIND_PROGRAM, name);
    if (!entry)
        return;
    snprintf(entry->label, sizeof entry->label, "%s", def->name ? def->name : "");
    entry->features = list_features(def->defines);
    if (count_made(probe, RANK_PROGRAM))
        snprintf(probe->costs.made, sizeof probe->costs.made, "shader '%s'", entry->label);
}

void probe_note_buffer(gl_probe *probe) {
    if (probe && count_made(probe, RANK_BUFFER))
        snprintf(probe->costs.made, sizeof probe->costs.made, "mesh buffer");
}

void probe_note_end(gl_probe *probe, gl_kind kind, GLuint name) {
    probe_entry *entry = probe ? probe_find(probe, kind, name) : NULL;
    if (!entry)
        return;
    probe->costs.texture_bytes -= entry->bytes;
    if (entry->tinted)
        glDeleteTextures(1, &entry->tinted);
    free(entry->features);
    *entry = probe->entries[--probe->entry_count];
}
