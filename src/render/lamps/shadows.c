// Variance shadow maps of point and spot lights. A map is drawn as depth, turned into the moments
// of distance, blurred along each axis and mipmapped. It is kept until its lamp or a caster in it
// changes. Each face of a cube sees a margin of its neighbours, so the blur leaves no seams.
#include <reel/hash.h>
#include <reel/memory.h>

#include "render/view_job.h"

enum {
    CUBE_FACES = 6,
    FIRST_LAYERS = 3,
    FACE_PLANES = 5
};

// The radius of the blur at a softness of 1, as a share of a map's width.
#define WIDEST_BLUR 0.06f
// A blur moves to a smaller mipmap for as long as its radius stays this many texels there.
#define LEAST_SHRUNK_BLUR 2.5f
// The near plane, as a share of the range.
#define NEAR_SHARE 0.002f

// One map, in the scene's space.
typedef struct shadow_face {
    reel_mat4 to_clip;
    reel_vec4 planes[FACE_PLANES];
    uint64_t stamp;
} shadow_face;

// The Y and Z of each face in its lamp's space, as `onto_face` in lamps.glsl has them.
static const reel_vec3 face_axes[CUBE_FACES][2] = {
    {{0, 1, 0}, {0, 0, 1}},  {{0, 1, 0}, {0, 0, -1}}, {{0, 1, 0}, {1, 0, 0}},
    {{0, 1, 0}, {-1, 0, 0}}, {{0, 0, -1}, {0, 1, 0}}, {{0, 0, -1}, {0, -1, 0}}};

static int count_faces(const view_lamp *lamp) {
    return lamp_is_spot(lamp) ? 1 : CUBE_FACES;
}

void shadow_cache_free(shadow_cache *cache, gl_device *device) {
    gl_destroy(device, GL_KIND_TEXTURE, &cache->maps);
    gl_target_free(device, &cache->depth);
    for (int i = 0; i < 2; i++) {
        gl_destroy(device, GL_KIND_FRAMEBUFFER, &cache->framebuffers[i]);
        for (int level = 0; level < SHADOW_LEVELS; level++)
            gl_target_free(device, &cache->moments[level][i]);
    }
    *cache = (shadow_cache){0};
}

// What it held is lost.
static bool remake(shadow_cache *cache, gl_device *device, const quality_preset *preset, int layers,
                   reel_error *error) {
    int size = preset->shadow_layer_size, levels = preset->lamp_mipmaps ? SHADOW_LEVELS : 1;
    GLenum format = device->float_filter ? GL_RG32F : GL_RG16F;
    gl_target_def depth = {size, size, .depth_format = GL_DEPTH_COMPONENT24};
    shadow_cache_free(cache, device);
    glActiveTexture(GL_TEXTURE0);
    for (int i = 0; i < 2; i++)
        cache->framebuffers[i] = gl_create(device, GL_KIND_FRAMEBUFFER);
    for (int i = 0; i < 2 * levels; i++) {
        gl_target_def def = {size >> i / 2, size >> i / 2, format};
        if (!gl_target_prepare(device, &cache->moments[i / 2][i % 2], def, error))
            return false;
    }
    if (!gl_target_prepare(device, &cache->depth, depth, error))
        return false;
    cache->maps = gl_array_create(device, format, size, layers, levels, error);
    cache->levels = levels;
    glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
    cache->size = cache->maps ? size : 0;
    cache->layer_count = cache->maps ? layers : 0;
    return cache->maps != 0;
}

// There is room for all of the scene's lights if the quality allows, so that views share their
// maps.
static bool make_room(view_job *job, reel_error *error) {
    const render_scene *scene = &job->stage->scene;
    shadow_cache *cache = &job->stage->lamps.shadows;
    int wanted = 0, layers = FIRST_LAYERS;
    for (const reel_picture_light *light = scene->lights;
         light < scene->lights + scene->light_count; light++)
        wanted += !light->shadows ? 0 : light->outer_angle > 0 ? 1 : CUBE_FACES;
    while (layers < wanted && layers < job->preset.shadow_layers)
        layers *= 2;
    if (wanted == 0 ||
        (cache->size == job->preset.shadow_layer_size && cache->layer_count >= layers))
        return true;
    return remake(cache, job->stage->device, &job->preset, layers, error);
}

static int find_layers(const shadow_cache *cache, const view_lamp *lamp) {
    for (int i = 0; i < cache->layer_count; i++) {
        const shadow_layer *layer = &cache->layers[i];
        if (layer->key == lamp->light->key && layer->face_count == count_faces(lamp))
            return i;
    }
    return -1;
}

// The run of layers that has been idle longest, or -1. Cubes start at multiples of six and spots
// fill in from the end, so that they leave each other room.
static int find_idle_layers(const lamp_set *set, int count) {
    const shadow_cache *cache = &set->shadows;
    uint64_t least = set->view_serial;
    int found = -1;
    for (int start = 0; start + count <= cache->layer_count; start += count) {
        int first = count == 1 ? cache->layer_count - 1 - start : start;
        uint64_t newest = 0;
        for (int i = first; i < first + count; i++)
            newest = cache->layers[i].used_view > newest ? cache->layers[i].used_view : newest;
        if (newest < least) {
            least = newest;
            found = first;
        }
    }
    return found;
}

static void evict(shadow_cache *cache, int layer) {
    int first = layer - cache->layers[layer].face, count = cache->layers[layer].face_count;
    for (int i = first; i < first + count; i++)
        cache->layers[i] = (shadow_layer){0};
}

static void claim_layers(lamp_set *set, view_lamp *lamp) {
    shadow_cache *cache = &set->shadows;
    int count = count_faces(lamp);
    lamp->shadow_layer = find_idle_layers(set, count);
    for (int face = 0; lamp->shadow_layer >= 0 && face < count; face++) {
        evict(cache, lamp->shadow_layer + face);
        cache->layers[lamp->shadow_layer + face] =
            (shadow_layer){lamp->light->key, face, count, .used_view = set->view_serial};
    }
}

// The most important lamps get layers. Those that have theirs keep them before others claim any.
static void assign_layers(lamp_set *set) {
    shadow_cache *cache = &set->shadows;
    view_lamp *homeless[MAX_SHADOW_LAYERS];
    int room = cache->layer_count, homeless_count = 0;
    for (view_lamp *lamp = set->lamps; lamp < set->lamps + set->count; lamp++) {
        if (!lamp->light->shadows || count_faces(lamp) > room)
            continue;
        room -= count_faces(lamp);
        lamp->shadow_layer = find_layers(cache, lamp);
        if (lamp->shadow_layer < 0)
            homeless[homeless_count++] = lamp;
        for (int face = 0; lamp->shadow_layer >= 0 && face < count_faces(lamp); face++)
            cache->layers[lamp->shadow_layer + face].used_view = set->view_serial;
    }
    for (int i = 0; i < homeless_count; i++)
        claim_layers(set, homeless[i]);
}

static reel_vec4 row_through(reel_vec3 point, reel_vec3 axis, float scale, float offset) {
    return vec4_from(reel_vec3_scale(axis, scale), offset - reel_vec3_dot(axis, point) * scale);
}

static shadow_face plan_face(const view_lamp *lamp, int index) {
    const lamp_pose *pose = &lamp->pose;
    reel_vec3 eye = lamp->position, up = reel_quat_rotate(pose->rotation, face_axes[index][0]);
    reel_vec3 forward = reel_quat_rotate(pose->rotation, face_axes[index][1]);
    reel_vec3 sides[2] = {reel_vec3_cross(forward, up), up};
    float far = pose->range, near = far * NEAR_SHARE;
    reel_vec4 rows[4] = {
        row_through(eye, sides[0], 1 / pose->tangent, 0),
        row_through(eye, sides[1], 1 / pose->tangent, 0),
        row_through(eye, forward, (far + near) / (far - near), -2 * far * near / (far - near)),
        row_through(eye, forward, 1, 0)};
    shadow_face face = {matrix_from_rows(rows),
                        {[4] = row_through(eye, forward, -1, far)},
                        reel_hash_bytes(1, pose, sizeof *pose)};
    for (int i = 0; i < 4; i++) {
        float slope = (i % 2 ? 1.0f : -1.0f) / pose->tangent;
        face.planes[i] = row_through(eye, reel_vec3_add_scaled(forward, sides[i / 2], slope), 1, 0);
    }
    return face;
}

static void stamp_faces(const render_scene *scene, const view_lamp *lamp, shadow_face *faces) {
    float range = lamp->pose.range;
    for (const scene_part *part = scene->parts; part < scene->parts + scene->part_count; part++) {
        reel_vec3 apart = reel_vec3_sub(part->box.center, lamp->position);
        apart = reel_v3(fabsf(apart.x), fabsf(apart.y), fabsf(apart.z));
        apart = reel_vec3_max(reel_vec3_sub(apart, part->box.extent), reel_v3(0, 0, 0));
        if (!part->casts_shadow || reel_vec3_dot(apart, apart) > range * range)
            continue;
        for (int i = 0; i < count_faces(lamp); i++)
            faces[i].stamp +=
                box_is_inside(&part->box, faces[i].planes, FACE_PLANES) ? part->stamp : 0;
    }
}

static bool draw_casters(view_job *job, const shadow_face *face, reel_error *error) {
    render_stage *stage = job->stage;
    draw_queue *queue = &stage->casters;
    if (!draw_queue_casters(queue, &stage->scene, face->planes, FACE_PLANES, error))
        return false;
    gl_target_bind(&stage->lamps.shadows.depth);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    scene_pass pass = {PROGRAM_CASTER, FEATURE_SOFT_SHADOW, &face->to_clip,
                       &job->stats->light_shadows};
    pass_runner_load(&stage->runner, queue);
    job->stats->light_shadow_passes++;
    return pass_runner_draw(&stage->runner, &stage->scene, queue->runs, queue->run_count, &pass,
                            error);
}

static void attach_level(const shadow_cache *cache, GLenum role, int layer, int level) {
    glBindFramebuffer(role, cache->framebuffers[level % 2]);
    glFramebufferTextureLayer(role, GL_COLOR_ATTACHMENT0, cache->maps, level, layer);
}

static bool filter_into_layer(render_stage *stage, const lamp_pose *pose, int layer,
                              reel_error *error) {
    const shadow_cache *cache = &stage->lamps.shadows;
    const gl_target *moments = cache->moments[pose->level];
    float shrink = (float)(1 << pose->level);
    float texel = shrink / (float)cache->size, blur = pose->blur / shrink;
    gl_target_bind(&moments[0]);
    reel_vec4 projection = {NEAR_SHARE, pose->tangent, shrink};
    if (!stage_filter(stage, PROGRAM_MOMENTS, &cache->depth, projection, error))
        return false;
    gl_target_bind(&moments[1]);
    if (!stage_filter(stage, PROGRAM_BLUR, &moments[0], (reel_vec4){texel, 0, blur}, error))
        return false;
    attach_level(cache, GL_FRAMEBUFFER, layer, pose->level);
    if (!stage_filter(stage, PROGRAM_BLUR, &moments[1], (reel_vec4){0, texel, blur}, error))
        return false;
    gl_bind_texture(0, 0, 0);
    // glGenerateMipmap would redo every layer.
    for (int level = pose->level + 1; level < cache->levels; level++) {
        int size = cache->size >> level;
        attach_level(cache, GL_DRAW_FRAMEBUFFER, layer, level);
        attach_level(cache, GL_READ_FRAMEBUFFER, layer, level - 1);
        glBlitFramebuffer(0, 0, size * 2, size * 2, 0, 0, size, size, GL_COLOR_BUFFER_BIT,
                          GL_LINEAR);
    }
    return true;
}

static void plan_blur(view_lamp *lamp, int size, int levels) {
    lamp->pose.blur = reel_max(lamp->light->softness * WIDEST_BLUR * (float)size, 1);
    while (lamp->pose.level + 1 < levels &&
           lamp->pose.blur >= LEAST_SHRUNK_BLUR * (float)(2 << lamp->pose.level))
        lamp->pose.level++;
    float margin = lamp->pose.blur + (float)(1 << levels) / 2;
    lamp->pose.tangent /= 1 - 2 * margin / (float)size;
}

// A lamp is redrawn whole or not at all. One that has no shadow yet does not wait.
static bool update_lamp(view_job *job, view_lamp *lamp, reel_error *error) {
    lamp_set *set = &job->stage->lamps;
    shadow_layer *layers = &set->shadows.layers[lamp->shadow_layer];
    shadow_face faces[CUBE_FACES];
    int count = count_faces(lamp), stale = 0;
    plan_blur(lamp, set->shadows.size, set->shadows.levels);
    for (int i = 0; i < count; i++)
        faces[i] = plan_face(lamp, i);
    stamp_faces(&job->stage->scene, lamp, faces);
    for (int i = 0; i < count; i++)
        stale += faces[i].stamp != layers[i].stamp;
    if (stale > 0 && layers->stamp && set->updates + stale > job->preset.shadow_updates) {
        lamp->pose = layers->pose;
        job->stats->stale_shadows++;
        return true;
    }
    set->updates += stale;
    layers->pose = lamp->pose;
    layers->drawn_frame = set->frame_serial;
    for (int i = 0; i < count; i++) {
        if (faces[i].stamp != layers[i].stamp &&
            (!draw_casters(job, &faces[i], error) ||
             !filter_into_layer(job->stage, &lamp->pose, lamp->shadow_layer + i, error)))
            return false;
        layers[i].stamp = faces[i].stamp;
    }
    return true;
}

// Those that have waited longest go first, and then the most important.
static int order_updates(const lamp_set *set, view_lamp **order) {
    const shadow_layer *layers = set->shadows.layers;
    int count = 0;
    for (view_lamp *lamp = set->lamps; lamp < set->lamps + set->count; lamp++) {
        if (lamp->shadow_layer < 0)
            continue;
        uint64_t drawn = layers[lamp->shadow_layer].drawn_frame;
        int place = count++;
        for (; place > 0 && layers[order[place - 1]->shadow_layer].drawn_frame > drawn; place--)
            order[place] = order[place - 1];
        order[place] = lamp;
    }
    return count;
}

bool lamps_update_shadows(view_job *job, frame_uniforms *uniforms, reel_error *error) {
    lamp_set *set = &job->stage->lamps;
    const gl_device *device = job->stage->device;
    if (!device->float_targets)
        return true;
    if (!make_room(job, error))
        return false;
    // It must cover the rounding of the moments.
    uniforms->lamp_maps.z = device->float_filter ? 4e-6f : 2e-3f;
    gl_bind_array(UNIT_LAMP_SHADOWS, 0);
    assign_layers(set);
    view_lamp *order[MAX_SHADOW_LAYERS];
    int count = order_updates(set, order);
    for (int i = 0; i < count; i++)
        if (!update_lamp(job, order[i], error))
            return false;
    return true;
}
