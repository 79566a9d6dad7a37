// Finds the sprites that a view sees, and draws them.
#include "billboards.h"

#include <stdlib.h>

#include "render/view_job.h"

enum {
    BILLBOARD_VECTORS = sizeof(billboard) / sizeof(reel_vec4)
};

void billboards_free(billboard_set *set, gl_device *device) {
    for (int i = 0; i < set->count; i++)
        billboard_atlas_free(&set->atlases[i], device);
    free(set->atlases);
    gl_destroy(device, GL_KIND_VERTEX_ARRAY, &set->vertex_array);
    gl_destroy(device, GL_KIND_BUFFER, &set->buffer);
    gl_destroy(device, GL_KIND_SAMPLER, &set->hard_sampler);
    *set = (billboard_set){0};
}

static void start(billboard_set *set, gl_device *device) {
    set->vertex_array = gl_create(device, GL_KIND_VERTEX_ARRAY);
    set->buffer = gl_create(device, GL_KIND_BUFFER);
    set->hard_sampler = gl_create(device, GL_KIND_SAMPLER);
    glSamplerParameteri(set->hard_sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glSamplerParameteri(set->hard_sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glBindVertexArray(set->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, set->buffer);
    for (int i = 0; i < BILLBOARD_VECTORS; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(billboard),
                              (const void *)(i * sizeof(reel_vec4)));
    }
}

static const reel_sprite_set *find_source(const reel_frame *frame, reel_asset_id id) {
    return frame->assets ? reel_assets_find(frame->assets, id, REEL_ASSET_KIND_SPRITES) : NULL;
}

// Empties the lists, and frees the atlases of sets that are gone.
static void tidy(billboard_set *set, const view_job *job) {
    int kept = 0;
    for (billboard_atlas *atlas = set->atlases; atlas < set->atlases + set->count; atlas++) {
        atlas->seen[0].size = atlas->seen[1].size = 0;
        if (find_source(job->frame, atlas->id))
            set->atlases[kept++] = *atlas;
        else
            billboard_atlas_free(atlas, job->stage->device);
    }
    set->count = kept;
}

static billboard_atlas *find_atlas(view_job *job, reel_asset_id id, reel_error *error) {
    billboard_set *set = &job->stage->billboards;
    for (int i = 0; i < set->count; i++) {
        if (set->atlases[i].id == id)
            return &set->atlases[i];
    }
    if (!set->vertex_array)
        start(set, job->stage->device);
    billboard_atlas made = {id};
    if (billboard_atlas_init(&made, job->stage->device, find_source(job->frame, id), error) &&
        (REEL_RESERVE(NULL, set->atlases, set->capacity, set->count + 1) ||
         reel_fail(error, "out of memory for a sprite set"))) {
        set->atlases[set->count] = made;
        return &set->atlases[set->count++];
    }
    billboard_atlas_free(&made, job->stage->device);
    return NULL;
}

static reel_vec3 place_between(const reel_frame *frame, const reel_picture_sprite *sprite,
                               int *cursor) {
    const reel_picture *previous = frame->previous;
    if (!previous || sprite->flags & REEL_ITEM_FLAG_CUT)
        return sprite->position;
    while (*cursor < previous->sprite_count && previous->sprites[*cursor].key < sprite->key)
        ++*cursor;
    bool was_there =
        *cursor < previous->sprite_count && previous->sprites[*cursor].key == sprite->key;
    return was_there
               ? reel_vec3_lerp(previous->sprites[*cursor].position, sprite->position, frame->blend)
               : sprite->position;
}

static bool add_sprite(view_job *job, const reel_picture_sprite *sprite, reel_vec3 place,
                       reel_error *error) {
    const camera_view *view = &job->view;
    const reel_sprite_set *source = find_source(job->frame, sprite->set);
    if (!source || sprite->clip < 0 || sprite->clip >= source->clip_count || sprite->frame < 0 ||
        sprite->frame >= source->clips[sprite->clip].frame_count || !(sprite->tint.w > 0))
        return true;
    // Straight down, the top of the screen says which way the camera faces.
    reel_vec3 ahead = view->orthographic ? view->forward : place;
    ahead = reel_vec3_add_scaled(reel_vec3_normalize(ahead), view->up, 1e-3f);
    bool is_mirrored;
    int index = reel_sprite_set_choose(source, sprite->clip, sprite->frame,
                                       sprite->yaw - atan2f(-ahead.x, -ahead.z), &is_mirrored);
    const reel_sprite_frame *frame = &source->frames[index];
    float width = (float)frame->image.width, height = (float)frame->image.height;
    float side = is_mirrored ? -1 : 1, pixel = sprite->scale / source->density;
    // A pixel more each way, for what filtering spreads.
    reel_vec4 box = {side * (frame->left - 1.0f), frame->top - 1.0f,
                     side * (frame->left + width + 1), frame->top + height + 1};
    float reach =
        pixel * (reel_max(fabsf(box.x), fabsf(box.z)) + reel_max(fabsf(box.y), fabsf(box.w)));
    if (width == 0 || !box_is_inside(&(extent_box){place, {reach, reach, reach}}, view->planes, 6))
        return true;
    billboard_atlas *atlas = find_atlas(job, sprite->set, error);
    if (!atlas)
        return false;
    reel_vec2 corner = atlas->corners[index];
    billboard made = {vec4_from(place, pixel),
                      box,
                      {corner.x - 1, corner.y - 1, corner.x + width + 1, corner.y + height + 1},
                      sprite->tint,
                      vec4_from(sprite->glow, 0)};
    reel_bytes *list = &atlas->seen[(sprite->flags & REEL_ITEM_FLAG_NEAREST) != 0];
    reel_bytes_append(list, &made, sizeof made);
    atlas->is_soft |= sprite->tint.w < 1;
    return !list->failed || reel_fail(error, "out of memory for the sprites");
}

static bool draw_lists(view_job *job, bool is_soft, reel_error *error) {
    render_stage *stage = job->stage;
    billboard_set *set = &stage->billboards;
    for (int i = 0; i < 2 * set->count; i++) {
        const billboard_atlas *atlas = &set->atlases[i / 2];
        const reel_bytes *list = &atlas->seen[i % 2];
        bool is_hard = i % 2;
        if (list->size == 0 || (is_soft && is_hard && !atlas->is_soft))
            continue;
        const program *shader =
            program_use(&stage->runner.programs, stage->device, PROGRAM_BILLBOARDS,
                        (job->features & FEATURE_FOG) | (is_soft ? FEATURE_BLEND : 0), error);
        if (!shader)
            return false;
        glUniformMatrix4fv(shader->to_clip, 1, GL_FALSE, job->view.to_clip.m);
        gl_bind_texture(UNIT_BASE_MAP, atlas->colors, is_hard ? set->hard_sampler : 0);
        gl_bind_texture(UNIT_NORMAL_MAP, atlas->depths, 0);
        glBindVertexArray(set->vertex_array);
        glBindBuffer(GL_ARRAY_BUFFER, set->buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)list->size, list->data, GL_STREAM_DRAW);
        int count = (int)(list->size / sizeof(billboard));
        gl_draw(stage->device,
                &(gl_call){GL_ROLE_MESH, "sprites", GL_TRIANGLE_STRIP, 4, .instances = count});
        job->stats->scene.draw_calls++;
        job->stats->scene.triangles += 2 * (int64_t)count;
    }
    return true;
}

bool billboards_draw_solid(view_job *job, reel_error *error) {
    const reel_picture *picture = job->frame->current;
    tidy(&job->stage->billboards, job);
    for (int i = 0, cursor = 0; i < picture->sprite_count; i++) {
        reel_vec3 place = place_between(job->frame, &picture->sprites[i], &cursor);
        if (!add_sprite(job, &picture->sprites[i], reel_vec3_sub(place, job->view.origin), error))
            return false;
    }
    return draw_lists(job, false, error);
}

bool billboards_draw_soft(view_job *job, reel_error *error) {
    return draw_lists(job, true, error);
}
