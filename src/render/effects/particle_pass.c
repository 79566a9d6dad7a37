// Draws particles from back to front, in turn with the see-through meshes.
#include "render/view_job.h"

enum {
    INDICES_OF_A_PARTICLE = 6,
    LIGHT_FEATURES = FEATURE_LIGHTS | FEATURE_LAMP_MAPS | FEATURE_SHADOW
};

typedef struct particle_pass {
    view_job *job;
    effect_set *set;
    reel_vec3 shift; // from the origin of the particles to that of the view
    bool draws_haze;
    bool is_across_water; // whether only what is across the surface is drawn
    int next;             // in the sorted order
    // The draw call that is being gathered.
    int count;
    uint32_t features;
    GLuint textures[IMAGE_SLOTS];
} particle_pass;

static bool flush(particle_pass *pass, reel_error *error) {
    view_job *job = pass->job;
    effect_set *set = pass->set;
    if (pass->count == 0)
        return true;
    uint32_t features = pass->features | (job->features & FEATURE_FOG);
    features |= features & FEATURE_LIT ? job->features & LIGHT_FEATURES : 0;
    features |= job->water ? FEATURE_WATER : 0;
    const program *shader =
        effects_use(job, pass->draws_haze ? PROGRAM_HAZE : PROGRAM_PARTICLES, features, error);
    if (!shader)
        return false;
    const reel_vec4 values[] = {vec4_from(pass->shift, (float)set->particles.count),
                                {pass->is_across_water}};
    glUniform4fv(shader->material, REEL_COUNT(values), (const float *)values);
    if (job->water)
        water_send(job, shader);
    effects_bind(shader, "u_table", UNIT_EFFECT_TABLE, set->particle_table);
    effects_bind(shader, "u_atlas", UNIT_ATLAS, set->atlas);
    for (int slot = 0; slot < IMAGE_SLOTS; slot++)
        gl_bind_texture(UNIT_BASE_MAP + slot, pass->textures[slot], 0);
    int index_count = pass->count * INDICES_OF_A_PARTICLE;
    glBindVertexArray(set->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, set->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(index_count * sizeof *set->indices),
                 set->indices, GL_STREAM_DRAW);
    effects_draw(job, &(gl_call){GL_ROLE_MESH, pass->draws_haze ? "haze" : "particles",
                                 GL_TRIANGLES, index_count, GL_UNSIGNED_INT});
    *pass =
        (particle_pass){job, set, pass->shift, pass->draws_haze, pass->is_across_water, pass->next};
    return true;
}

static bool queue(particle_pass *pass, uint32_t particle, reel_error *error) {
    static const uint32_t corners[INDICES_OF_A_PARTICLE] = {0, 1, 2, 2, 1, 3};
    effect_set *set = pass->set;
    const particle_style *style = &set->styles[(int)set->particles.items[particle].label];
    if (style->is_haze != pass->draws_haze)
        return true;
    if (style->texture >= 0) {
        GLuint *slot = &pass->textures[style->texture % IMAGE_SLOTS];
        GLuint texture = set->textures[style->texture].texture;
        if (*slot && *slot != texture && !flush(pass, error))
            return false;
        *slot = texture;
    }
    pass->features |= style->features | (style->is_soft ? FEATURE_SOFT : 0);
    uint32_t *indices = set->indices + (size_t)pass->count++ * INDICES_OF_A_PARTICLE;
    for (int i = 0; i < INDICES_OF_A_PARTICLE; i++)
        indices[i] = particle * 4 + corners[i];
    return true;
}

// Draws those that are left and farther than a depth.
static bool draw_beyond(particle_pass *pass, float depth, reel_error *error) {
    const reel_particles *list = &pass->set->particles;
    reel_vec3 forward = pass->job->view.forward;
    depth -= reel_vec3_dot(pass->shift, forward);
    for (; pass->next < list->count; pass->next++) {
        uint32_t particle = list->order[pass->next];
        if (reel_vec3_dot(list->items[particle].position, forward) < depth)
            break;
        if (!queue(pass, particle, error))
            return false;
    }
    return flush(pass, error);
}

static bool begin(particle_pass *pass, view_job *job, reel_error *error) {
    effect_set *set = &job->stage->effects;
    *pass = (particle_pass){job, set, reel_vec3_sub(set->particles.origin, job->view.origin)};
    if (set->particles.count == 0)
        return true;
    if (!set->vertex_array) {
        set->vertex_array = gl_create(job->stage->device, GL_KIND_VERTEX_ARRAY);
        set->index_buffer = gl_create(job->stage->device, GL_KIND_BUFFER);
    }
    return (REEL_RESERVE(NULL, set->indices, set->index_capacity,
                         set->particles.count * INDICES_OF_A_PARTICLE) &&
            reel_particles_sort(&set->particles, job->view.forward)) ||
           reel_fail(error, "out of memory for the particles");
}

static const extent_box *box_of(const view_job *job, int entry) {
    return &job->stage->scene.parts[job->stage->seen.entries[entry].part].box;
}

static bool reaches_across_water(const view_job *job, const queue_run *run) {
    float level = job->water->position.y - job->view.origin.y, side = water_side(job, job->water);
    for (int entry = run->first; entry < run->first + run->count; entry++)
        if ((box_of(job, entry)->center.y - level) * side < box_of(job, entry)->extent.y)
            return true;
    return false;
}

static bool draw_in_order(particle_pass *pass, reel_error *error) {
    view_job *job = pass->job;
    const draw_queue *seen = &job->stage->seen;
    for (int i = seen->solid_run_count; i < seen->run_count; i++) {
        const queue_run *run = &seen->runs[i];
        if (pass->is_across_water && !reaches_across_water(job, run))
            continue;
        float depth = reel_vec3_dot(box_of(job, run->first)->center, job->view.forward);
        if (!draw_beyond(pass, depth, error) || !view_draw_runs(job, i, i + 1, error))
            return false;
    }
    return draw_beyond(pass, -INFINITY, error);
}

bool effects_draw_across_water(view_job *job, reel_error *error) {
    particle_pass pass;
    if (!begin(&pass, job, error))
        return false;
    pass.is_across_water = true;
    return draw_in_order(&pass, error);
}

bool effects_draw_blended(view_job *job, reel_error *error) {
    const effect_set *set = &job->stage->effects;
    const draw_queue *seen = &job->stage->seen;
    if (set->particles.count == 0)
        return view_draw_runs(job, seen->solid_run_count, seen->run_count, error);
    bool has_haze = set->has_haze && job->nesting == 0;
    particle_pass pass;
    if (!begin(&pass, job, error) ||
        ((set->has_soft || has_haze) &&
         !view_capture(job, CAPTURE_DEPTH | (has_haze ? CAPTURE_COLOR : 0), error)))
        return false;
    particle_pass haze = pass;
    haze.draws_haze = true;
    return (!has_haze || draw_beyond(&haze, -INFINITY, error)) && draw_in_order(&pass, error);
}
