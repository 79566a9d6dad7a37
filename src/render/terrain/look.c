// Works out what the nodes of a terrain are shaded with.
#include "terrain.h"

#include <reel/hash.h>

#include "render/terrain/clipmap.h"
#include "render/view_job.h"
#include "terrain/internal.h"

// Detail is gone at this many times its size.
#define DETAIL_REACH 16

void terrain_look_bind(const terrain_look *look, const program *shader, GLuint repeating) {
    glUniform4fv(shader->material, REEL_COUNT(look->uniforms), (const float *)look->uniforms);
    gl_bind_texture(UNIT_BASE_MAP, look->colors, 0);
    gl_bind_texture(UNIT_NORMAL_MAP, look->normals, 0);
    gl_bind_texture(UNIT_METAL_MAP, look->shares, 0);
    gl_bind_texture(UNIT_OCCLUSION_MAP, look->detail, repeating);
    if (shader->features & TERRAIN_CLIPMAP)
        gl_bind_array(UNIT_STAGE_IMAGES, look->windows);
    if (shader->features & TERRAIN_TILES)
        gl_bind_texture(UNIT_STAGE_IMAGES, look->textures[0], 0);
    for (int i = 0; shader->features & TERRAIN_SHARES && i < REEL_MAX_TERRAIN_TEXTURES; i++)
        gl_bind_texture(UNIT_STAGE_IMAGES + i, look->textures[i], repeating);
}

static reel_vec3 mean_of(const terrain_job *job, reel_asset_id id) {
    const reel_image *image = reel_assets_find(job->view->frame->assets, id, REEL_ASSET_KIND_IMAGE);
    return image ? reel_terrain_mean_color(image) : reel_v3(1, 1, 1);
}

static void measure_images(const terrain_job *job) {
    const reel_picture_terrain *shown = job->shown;
    terrain_copy *copy = job->copy;
    uint64_t key = reel_hash_bytes(shown->detail_map, shown->textures, sizeof shown->textures);
    key = reel_hash_number(key, shown->megatexture);
    if (key == copy->images_key)
        return;
    copy->images_key = key;
    copy->detail_color = mean_of(job, shown->detail_map);
    for (int i = 0; i < REEL_MAX_TERRAIN_LAYERS; i++)
        copy->texture_colors[i] = mean_of(job, shown->textures[i]);
}

static bool find_texture(const terrain_job *job, reel_asset_id id, GLuint *texture) {
    gpu_asset found = {0};
    bool is_found = gpu_assets_find(&job->view->stage->assets, job->device, id,
                                    REEL_ASSET_KIND_IMAGE, &found, job->error);
    *texture = found.image.texture;
    return is_found;
}

static reel_vec4 inverse(reel_vec3 mean, float w) {
    return (reel_vec4){1 / mean.x, 1 / mean.y, 1 / mean.z, w};
}

// Where in an image that repeats the anchor lies.
static reel_vec2 anchor_offset(const terrain_job *job, float size) {
    const reel_terrain_grid *grid = job->grid;
    double x = (grid->corner.x + (double)job->anchor_x * grid->spacing) / size;
    double z = (grid->corner.y + (double)job->anchor_z * grid->spacing) / size;
    return (reel_vec2){(float)(x - floor(x)), (float)(z - floor(z))};
}

static bool make_grain(const terrain_job *job) {
    reel_image *image = reel_terrain_grain(job->error);
    if (image) {
        job->set->grain = gpu_image_upload(job->device, image, false, job->error);
        job->set->grain_color = reel_v3(0, 0, 0);
        for (int i = 0; i < image->width * image->height; i++)
            job->set->grain_color.x += image->pixels[4 * i];
        float mean = job->set->grain_color.x / (255.0f * (float)(image->width * image->height));
        job->set->grain_color = reel_v3(mean, mean, mean);
    }
    reel_image_destroy(image);
    return job->set->grain != 0;
}

static bool dress_detail(terrain_job *job) {
    terrain_look *look = &job->look;
    float size = job->def->detail_size;
    reel_vec3 mean = job->copy->detail_color;
    if (!find_texture(job, job->shown->detail_map, &look->detail))
        return false;
    float strength = job->def->detail;
    if (!look->detail) {
        if (!job->set->grain && !make_grain(job))
            return false;
        // Its bytes are read as they are, which halves their contrast.
        strength *= 2;
        look->detail = job->set->grain;
        mean = job->set->grain_color;
    }
    reel_vec2 offset = anchor_offset(job, size);
    look->uniforms[1] = vec4_from(job->shown->tint, strength);
    look->uniforms[2] = (reel_vec4){1 / size, offset.x, offset.y, 1 / (DETAIL_REACH * size)};
    look->uniforms[3] = inverse(mean, 0);
    return true;
}

static bool dress_layers(terrain_job *job) {
    static const uint32_t features[] = {0, TERRAIN_SHARES, TERRAIN_TWO_TEXTURES,
                                        TERRAIN_FOUR_TEXTURES, 0};
    terrain_look *look = &job->look;
    for (int i = 0, count = 0; i < job->def->layer_count; i++) {
        const reel_terrain_layer_def *layer = &job->def->layers[i];
        if (!layer->texture)
            continue;
        if (!find_texture(job, job->shown->textures[i], &look->textures[count]))
            return false;
        reel_vec2 offset = anchor_offset(job, layer->texture_size);
        reel_vec4 *pair = &look->uniforms[8 + count / 2];
        *pair = count % 2 ? (reel_vec4){pair->x, pair->y, offset.x, offset.y}
                          : (reel_vec4){offset.x, offset.y};
        look->uniforms[4 + count] = inverse(job->copy->texture_colors[i], 1 / layer->texture_size);
        job->features |= features[++count];
    }
    return true;
}

// The windows start a little behind the nearest ground that the first eye sees.
static clipmap_focus find_focus(const terrain_job *job, reel_vec2 scale) {
    const terrain_eye *eye = &job->eyes[0];
    const camera_view *view = &eye->view;
    reel_vec2 place = eye->place, ahead = {0};
    if (!view->orthographic) {
        reel_vec3 lowest = reel_vec3_add_scaled(view->forward, view->up, -view->half_size.y);
        float steepness = reel_max(-lowest.y, 0.25f),
              levelness = reel_max(1 - fabsf(view->forward.y), 0);
        reel_vec3 seen = reel_vec3_scale(reel_vec3_lerp(view->forward, lowest, sqrtf(levelness)),
                                         eye->lift / steepness);
        place = (reel_vec2){place.x + seen.x, place.y + seen.z};
        ahead = (reel_vec2){view->forward.x, view->forward.z};
    }
    float texels_a_pixel = reel_max(scale.x, scale.y) * eye->lift / eye->sharpness;
    return (clipmap_focus){
        {(place.x - job->grid->corner.x) * scale.x, (place.y - job->grid->corner.y) * scale.y},
        ahead,
        (int)log2f(reel_clamp(texels_a_pixel / 2, 1, 1e6f))};
}

static bool dress_megatexture(terrain_job *job, const reel_megatexture *texture) {
    terrain_copy *copy = job->copy;
    const reel_terrain_grid *grid = job->grid;
    reel_megatexture_info info = reel_megatexture_describe(texture);
    if (!copy->clipmap)
        copy->clipmap = clipmap_create(job->device, texture, job->error);
    if (!copy->clipmap)
        return false;
    reel_vec2 scale = {(float)info.width / ((float)grid->last_column * grid->spacing),
                       (float)info.height / ((float)grid->last_row * grid->spacing)};
    // Not even the first live frame waits for the disk.
    clipmap_follow(copy->clipmap, find_focus(job, scale), !job->view->frame->is_live);
    clipmap_dress(copy->clipmap, &job->look);
    job->look.uniforms[4] =
        (reel_vec4){scale.x, scale.y, (float)job->anchor_x * grid->spacing * scale.x,
                    (float)job->anchor_z * grid->spacing * scale.y};
    job->features |= TERRAIN_CLIPMAP | (info.is_lit ? TERRAIN_PRELIT : 0);
    reel_error *problem = &job->view->stage->runner.programs.problem;
    if (clipmap_problem(copy->clipmap) && !problem->message[0])
        reel_fail(problem, "%s", clipmap_problem(copy->clipmap));
    return true;
}

bool terrain_dress(terrain_job *job) {
    terrain_copy *copy = job->copy;
    const reel_megatexture *texture = reel_assets_find(
        job->view->frame->assets, job->shown->megatexture, REEL_ASSET_KIND_MEGATEXTURE);
    if (copy->clipmap && (!texture || reel_megatexture_describe(texture).hash !=
                                          clipmap_describe(copy->clipmap).hash)) {
        clipmap_destroy(copy->clipmap, job->device);
        copy->clipmap = NULL;
    }
    measure_images(job);
    job->features =
        job->shown->flags & REEL_ITEM_FLAG_UNLIT ? 0 : FEATURE_LIT | FEATURE_SIMPLE_LIGHT;
    if (job->features && (texture || !job->view->preset.terrain_bakes_sun))
        job->features |= TERRAIN_NORMALS;
    return dress_detail(job) && (texture ? dress_megatexture(job, texture) : dress_layers(job));
}

uint32_t node_dress(const terrain_job *job, terrain_node *node) {
    terrain_look *look = &node->look;
    int side = job->copy->cells << node->level;
    float width = (float)node->texels + 1;
    float scale = (float)node->texels / (width * (float)side * job->grid->spacing);
    float to_uv = scale * job->grid->spacing;
    *look = job->look;
    look->uniforms[0] =
        (reel_vec4){scale, scale, 0.5f / width + (float)(job->anchor_x - node->x * side) * to_uv,
                    0.5f / width + (float)(job->anchor_z - node->z * side) * to_uv};
    look->normals = node->normals;
    if (!job->copy->clipmap) {
        look->colors = node->colors;
        look->shares = node->shares;
    }
    bool has_detail = job->def->detail > 0 && node->distance < DETAIL_REACH * job->def->detail_size;
    return job->features | (has_detail ? TERRAIN_DETAIL : 0);
}
