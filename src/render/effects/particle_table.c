// Fills the table that particles.glsl reads: three rows for each particle, and then the style of
// each emitter, with its curves.
#include "render/view_job.h"

#include <string.h>

#include "render/moment.h"

enum {
    MOST_PARTICLES = 1 << 18,
    ROWS_OF_A_PARTICLE = sizeof(reel_particle) / sizeof(reel_vec4)
};

// The width of a droplet that is drawn at the sizes in its look.
#define USUAL_DROPLET 0.1f

static float curve_value(const float *values, int count, int index) {
    return index < count ? values[index] : 0;
}

static int longest_curve(const reel_emitter_def *emitter) {
    const int counts[] = {emitter->size_count, emitter->alpha_count, emitter->glow_count,
                          emitter->additive_count};
    int longest = 0;
    for (int i = 0; i < REEL_COUNT(counts); i++)
        longest = counts[i] > longest ? counts[i] : longest;
    return longest;
}

static bool add_style(effect_set *set, const reel_emission *emission, int texture, reel_vec3 axis) {
    const reel_emitter_def *emitter = &emission->effect->def.emitter[emission->emitter];
    reel_vec2 cells = effects_sprite_cells(emitter->sprite);
    int slot = texture < 0 ? -1 : texture % IMAGE_SLOTS;
    const reel_vec4 head[] = {
        emission->playing->tint,
        vec4_from(axis, (float)emitter->facing),
        {emitter->aspect, emitter->stretch, emitter->fade_in, emitter->erode},
        {emitter->collide && emitter->soft == 0 ? -1 : emitter->soft, emitter->lit,
         emitter->haze * emission->playing->scale, emitter->shade_vary},
        {(float)emitter->columns, (float)emitter->rows, emitter->frame_rate, emitter->random_frame},
        {cells.x, cells.y, (float)slot, (float)emitter->color_count},
        {(float)emitter->size_count, (float)emitter->alpha_count, (float)emitter->glow_count,
         (float)emitter->additive_count}};
    int keys = longest_curve(emitter);
    int end = set->row_count + REEL_COUNT(head) + emitter->color_count + keys;
    if (!REEL_RESERVE(NULL, set->rows, set->row_capacity, end) ||
        !REEL_RESERVE(NULL, set->styles, set->style_capacity, end))
        return false;
    particle_style style = {texture, slot < 0 ? 0 : (uint32_t)FEATURE_BASE_MAP << slot,
                            emitter->soft > 0, emitter->haze > 0};
    style.features |= emitter->lit ? FEATURE_LIT : 0;
    set->styles[set->row_count] = style;
    set->has_soft |= style.is_soft;
    set->has_haze |= style.is_haze;
    memcpy(set->rows + set->row_count, head, sizeof head);
    set->row_count += REEL_COUNT(head);
    for (int i = 0; i < emitter->color_count; i++)
        set->rows[set->row_count++] = reel_color_to_linear(emitter->color[i]);
    for (int i = 0; i < keys; i++)
        set->rows[set->row_count++] =
            (reel_vec4){curve_value(emitter->size, emitter->size_count, i),
                        curve_value(emitter->alpha, emitter->alpha_count, i),
                        curve_value(emitter->glow, emitter->glow_count, i),
                        curve_value(emitter->additive, emitter->additive_count, i)};
    return true;
}

static void keep_in_medium(reel_particles *list, int first, const reel_picture_effects *all,
                           reel_medium medium) {
    int kept = first;
    for (int i = first; i < list->count; i++) {
        reel_vec3 point = reel_vec3_add(list->items[i].position, list->origin);
        bool is_wet = false;
        for (int water = 0; water < all->water_count && !is_wet; water++)
            is_wet = reel_picture_water_holds(&all->waters[water], point, -1e-3f);
        if (is_wet == (medium == REEL_MEDIUM_WATER))
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

// A ribbon that is still being given reaches all the way to its emitter.
static bool add_ribbon_head(reel_particles *list, const reel_emission *emission,
                            const reel_effect_pose *pose, double time) {
    const reel_emitter_def *emitter = &emission->effect->def.emitter[emission->emitter];
    const reel_picture_effect *playing = emission->playing;
    if (time >= playing->stop || emitter->burst > 0 ||
        (emitter->duration > 0 && time >= playing->start + emitter->delay + emitter->duration))
        return true;
    reel_particle head = list->items[list->count - 1];
    reel_vec3 place =
        reel_vec3_add_scaled(reel_vec3_sub(pose->position, list->origin),
                             reel_quat_rotate(pose->rotation, emitter->offset), playing->scale);
    if (reel_vec3_distance(place, head.position) < 1e-3f)
        return true;
    if (!REEL_RESERVE(NULL, list->items, list->capacity, list->count + 1))
        return false;
    head.position = place;
    head.share = head.age = 0;
    list->items[list->count++] = head;
    return true;
}

static bool add_emitter(view_job *job, reel_emission *emission, reel_error *error) {
    effect_set *set = &job->stage->effects;
    reel_particles *list = &set->particles;
    const reel_picture_effects *all = &job->frame->current->effects;
    const reel_emitter_def *emitter = &emission->effect->def.emitter[emission->emitter];
    if (emitter->medium == REEL_MEDIUM_WATER && all->water_count == 0)
        return true;
    double time = frame_time(job->frame);
    int first = list->count;
    emission->label = (float)set->row_count;
    if (!reel_particles_add(list, emission, time, MOST_PARTICLES - first))
        return reel_fail(error, "out of memory for the particles");
    if (emitter->medium != REEL_MEDIUM_ANY && all->water_count > 0)
        keep_in_medium(list, first, all, emitter->medium);
    if (list->count == first)
        return true;
    const reel_effect_image *image = &emission->effect->emitter_images[emission->emitter];
    int texture = image->image ? effects_find_texture(job, image, error) : -1;
    if (image->image && texture < 0)
        return false;
    reel_effect_pose pose = reel_effect_pose_at(all->poses + emission->playing->first_pose,
                                                emission->playing->pose_count, time);
    return ((emitter->facing < REEL_FACING_RIBBON ||
             add_ribbon_head(list, emission, &pose, time)) &&
            add_style(set, emission, texture, reel_quat_rotate(pose.rotation, reel_v3(0, 1, 0)))) ||
           reel_fail(error, "out of memory for the particles");
}

// Droplets in a row with one look and one colour share a style.
static bool add_droplets(view_job *job, const reel_picture_droplet *droplets, int count,
                         reel_error *error) {
    effect_set *set = &job->stage->effects;
    reel_particles *list = &set->particles;
    const reel_picture_effect playing = {.tint = reel_color_to_linear(droplets->color), .scale = 1};
    const reel_emission emission = {
        reel_assets_find(job->frame->assets, droplets->look, REEL_ASSET_KIND_EFFECT), 0, &playing};
    if (!emission.effect || emission.effect->def.emitter_count == 0)
        return true;
    if (!REEL_RESERVE(NULL, list->items, list->capacity, list->count + count))
        return reel_fail(error, "out of memory for the particles");
    float lag = (float)(job->frame->current->time - frame_time(job->frame));
    float tilt = emission.effect->def.emitter[0].tilt;
    for (const reel_picture_droplet *drop = droplets; drop < droplets + count; drop++) {
        reel_vec3 place = reel_vec3_sub(drop->position, list->origin);
        if (drop->age >= lag && list->count < MOST_PARTICLES)
            list->items[list->count++] =
                (reel_particle){.position = reel_vec3_add_scaled(place, drop->velocity, -lag),
                                .share = (drop->age - lag) / drop->life,
                                .velocity = drop->velocity,
                                .scale = drop->size / USUAL_DROPLET,
                                .angle = tilt * (2 * drop->chance - 1),
                                .age = drop->age - lag,
                                .chance = drop->chance,
                                .label = (float)set->row_count};
    }
    const reel_effect_image *image = &emission.effect->emitter_images[0];
    int texture = image->image ? effects_find_texture(job, image, error) : -1;
    if (image->image && texture < 0)
        return false;
    return add_style(set, &emission, texture, reel_v3(0, 1, 0)) ||
           reel_fail(error, "out of memory for the particles");
}

static bool look_alike(const reel_picture_droplet *a, const reel_picture_droplet *b) {
    return a->look == b->look && a->color.r == b->color.r && a->color.g == b->color.g &&
           a->color.b == b->color.b && a->color.a == b->color.a;
}

static bool add_streams(view_job *job, reel_error *error) {
    const reel_picture_effects *all = &job->frame->current->effects;
    for (int first = 0, end = 0; job->frame->assets && first < all->droplet_count; first = end) {
        while (end < all->droplet_count && look_alike(&all->droplets[first], &all->droplets[end]))
            end++;
        end += end == first; // a colour that is not a number is unlike itself
        if (!add_droplets(job, all->droplets + first, end - first, error))
            return false;
    }
    return true;
}

static bool is_within(const reel_picture_effects *all, const reel_picture_effect *playing) {
    return playing->first_pose >= 0 && playing->pose_count > 0 &&
           playing->first_pose <= all->pose_count - playing->pose_count &&
           playing->first_colliding >= 0 && playing->colliding_count >= 0 &&
           playing->first_colliding <= all->colliding_count - playing->colliding_count;
}

// The styles go into the room that the list has past its last particle.
static bool upload(effect_set *set, gl_device *device, reel_error *error) {
    reel_particles *list = &set->particles;
    int rows = list->count * ROWS_OF_A_PARTICLE + set->row_count;
    if (!REEL_RESERVE(NULL, list->items, list->capacity,
                      (rows + TABLE_WIDTH) / ROWS_OF_A_PARTICLE + 1))
        return reel_fail(error, "out of memory for the particles");
    memcpy(list->items + list->count, set->rows, (size_t)set->row_count * sizeof *set->rows);
    return table_upload(device, UNIT_EFFECT_TABLE, &set->particle_table,
                        (const reel_vec4 *)list->items, rows, error);
}

bool particles_gather(view_job *job, reel_error *error) {
    effect_set *set = &job->stage->effects;
    const reel_picture_effects *all = &job->frame->current->effects;
    set->particles.count = set->row_count = 0;
    set->particles.origin = job->view.origin;
    set->has_soft = set->has_haze = false;
    for (int i = 0; job->frame->assets && i < all->effect_count; i++) {
        const reel_picture_effect *playing = &all->effects[i];
        if (!is_within(all, playing))
            return reel_fail(error, "picture: effect %d reaches past the end of its arrays", i);
        reel_emission emission = {
            reel_assets_find(job->frame->assets, playing->effect, REEL_ASSET_KIND_EFFECT), 0,
            playing, all->poses, all->colliding};
        for (; emission.effect && emission.emitter < emission.effect->def.emitter_count;
             emission.emitter++)
            if (!add_emitter(job, &emission, error))
                return false;
    }
    return add_streams(job, error) &&
           (set->particles.count == 0 || upload(set, job->stage->device, error));
}
