// What particles, decals and water share: textures, and ways to draw.
#include "render/view_job.h"

#include <stdlib.h>

enum {
    // As in sprites.glsl.
    ATLAS_COLUMNS = 8,
    ATLAS_ROWS = 4,
    CELL_SIZE = 128,
    // Smaller ones would mix neighbouring cells.
    ATLAS_MIPMAPS = 5,
    FRAMES_THAT_A_TEXTURE_WAITS = 1800
};

reel_vec2 effects_sprite_cells(reel_effect_sprite sprite) {
    int varied = (int)sprite - REEL_EFFECT_SPRITE_PUFF;
    if (varied < 0)
        return (reel_vec2){(float)sprite, 1};
    return (reel_vec2){(float)(REEL_EFFECT_SPRITE_PUFF + varied * FORMS_OF_A_SPRITE),
                       FORMS_OF_A_SPRITE};
}

const program *effects_use(view_job *job, program_kind kind, uint32_t features, reel_error *error) {
    render_stage *stage = job->stage;
    const program *shader =
        program_use(&stage->runner.programs, stage->device, kind, features, error);
    if (shader)
        glUniformMatrix4fv(shader->to_clip, 1, GL_FALSE, job->view.to_clip.m);
    glBindVertexArray(stage->no_vertices);
    return shader;
}

void effects_bind(const program *shader, const char *sampler, int unit, GLuint texture) {
    glUniform1i(glGetUniformLocation(shader->name, sampler), unit);
    gl_bind_texture(unit, texture, 0);
}

void effects_send(const program *shader, const char *uniform, const reel_vec4 *values, int count) {
    glUniform4fv(glGetUniformLocation(shader->name, uniform), count, (const float *)values);
}

void effects_draw(view_job *job, const gl_call *call) {
    gl_draw(job->stage->device, call);
    job->stats->scene.draw_calls++;
    job->stats->scene.triangles += call->mode == GL_TRIANGLES ? call->count / 3 : call->count - 2;
}

static bool paint_atlas(render_stage *stage, reel_error *error) {
    gl_target canvas = {0};
    gl_target_def def = {ATLAS_COLUMNS * CELL_SIZE, ATLAS_ROWS * CELL_SIZE, GL_RGBA8};
    bool is_painted = gl_target_prepare(stage->device, &canvas, def, error) &&
                      stage_cover(stage, PROGRAM_SPRITES, 0, NULL, 0, error);
    if (is_painted) {
        gl_bind_texture(UNIT_ATLAS, canvas.texture, 0);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, ATLAS_MIPMAPS);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glGenerateMipmap(GL_TEXTURE_2D);
        stage->effects.atlas = canvas.texture;
        canvas.texture = 0;
    }
    gl_target_free(stage->device, &canvas);
    return is_painted;
}

// Filtering would otherwise draw the colour of clear texels into the edges.
static GLuint upload_premultiplied(gl_device *device, const reel_image *image, reel_error *error) {
    reel_image *copy = reel_image_create(image->width, image->height, error);
    if (!copy)
        return 0;
    float factors[256];
    for (int alpha = 0; alpha < 256; alpha++)
        factors[alpha] = powf((float)alpha / 255, 1 / 2.2f);
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height * 4; i++) {
        float factor = i % 4 == 3 ? 1 : factors[image->pixels[i | 3]];
        copy->pixels[i] = (uint8_t)lroundf((float)image->pixels[i] * factor);
    }
    GLuint texture = gpu_image_upload(device, copy, true, error);
    reel_image_destroy(copy);
    return texture;
}

int effects_find_texture(view_job *job, const reel_effect_image *image, reel_error *error) {
    effect_set *set = &job->stage->effects;
    for (int i = 0; i < set->texture_count; i++) {
        if (set->textures[i].hash == image->hash) {
            set->textures[i].idle_frames = 0;
            return i;
        }
    }
    if (!REEL_RESERVE(NULL, set->textures, set->texture_capacity, set->texture_count + 1)) {
        reel_fail(error, "out of memory for an effect's texture");
        return -1;
    }
    GLuint texture = upload_premultiplied(job->stage->device, image->image, error);
    if (!texture)
        return -1;
    set->textures[set->texture_count] = (effect_texture){image->hash, texture};
    return set->texture_count++;
}

static void drop_idle_textures(effect_set *set, gl_device *device, int most_frames) {
    int kept = 0;
    for (int i = 0; i < set->texture_count; i++) {
        if (++set->textures[i].idle_frames > most_frames)
            gl_destroy(device, GL_KIND_TEXTURE, &set->textures[i].texture);
        else
            set->textures[kept++] = set->textures[i];
    }
    set->texture_count = kept;
}

bool effects_prepare(view_job *job, reel_error *error) {
    effect_set *set = &job->stage->effects;
    drop_idle_textures(set, job->stage->device, FRAMES_THAT_A_TEXTURE_WAITS);
    if (!particles_gather(job, error) || !decals_gather(job, error))
        return false;
    bool is_empty = set->particles.count == 0 && set->decal_run_count == 0;
    return is_empty || set->atlas || paint_atlas(job->stage, error);
}

void effects_free(effect_set *set, gl_device *device) {
    drop_idle_textures(set, device, 0);
    for (int i = 0; i < set->shape_count; i++)
        free(set->shapes[i].triangles);
    void *arrays[] = {set->textures, set->rows,         set->styles,     set->indices,
                      set->shapes,   set->spare_shapes, set->decal_rows, set->decal_runs};
    for (int i = 0; i < REEL_COUNT(arrays); i++)
        free(arrays[i]);
    reel_particles_free(&set->particles);
    gl_destroy(device, GL_KIND_TEXTURE, &set->atlas);
    gl_destroy(device, GL_KIND_TEXTURE, &set->particle_table);
    gl_destroy(device, GL_KIND_TEXTURE, &set->decal_table);
    gl_destroy(device, GL_KIND_VERTEX_ARRAY, &set->vertex_array);
    gl_destroy(device, GL_KIND_BUFFER, &set->index_buffer);
    *set = (effect_set){0};
}
