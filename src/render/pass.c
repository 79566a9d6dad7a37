#include "pass.h"

#include <string.h>

#include <reel/memory.h>

#include "looks.h"
#include "terrain/look.h"

enum {
    LIGHTING_FEATURES = FEATURE_LIGHTS | FEATURE_LAMP_MAPS | FEATURE_LAMP_IMAGES | FEATURE_SHADOW |
                        FEATURE_SOFT_SHADOW | FEATURE_SOFTER_SHADOW,
    SHAPE_FEATURES = FEATURE_SKIN | FEATURE_WIDE_SKIN | FEATURE_MORPH,
    ALPHA_FEATURES = FEATURE_MASK | FEATURE_BLEND,
    // To a shader, the second set of coordinates with no mapping and no transform.
    LIGHT_MAP_SET = 2,
};

// `u_material` in vertex.glsl.
typedef struct material_uniforms {
    reel_vec3 emissive;
    float vertex_count;
    float normal_scale, occlusion_strength, alpha_cutoff, alpha;
    reel_vec4 map_rows[MAP_COUNT][2];
} material_uniforms;

static void free_samplers(pass_runner *runner) {
    for (int u = 0; u < 3; u++)
        for (int v = 0; v < 3; v++)
            for (int nearest = 0; nearest < 2; nearest++)
                gl_destroy(runner->device, GL_KIND_SAMPLER, &runner->samplers[u][v][nearest]);
}

static GLuint find_sampler(pass_runner *runner, const reel_texture_use *use) {
    static const GLint wraps[] = {[REEL_WRAP_REPEAT] = GL_REPEAT,
                                  [REEL_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [REEL_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint *sampler = &runner->samplers[use->wrap_u][use->wrap_v][use->nearest];
    if (*sampler)
        return *sampler;
    *sampler = gl_create(runner->device, GL_KIND_SAMPLER);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[use->wrap_u]);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[use->wrap_v]);
    glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, use->nearest ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    // Some drivers smooth every texture that is filtered at a slant.
    if (runner->anisotropy > 1 && !use->nearest)
        glSamplerParameterf(*sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, runner->anisotropy);
    return *sampler;
}

bool table_upload(gl_device *device, int unit, GLuint *texture, const reel_vec4 *entries, int count,
                  reel_error *error) {
    int rows = (count + TABLE_WIDTH - 1) / TABLE_WIDTH;
    gl_bind_texture(unit, *texture, 0);
    if (*texture) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, TABLE_WIDTH, rows, 0, GL_RGBA, GL_FLOAT,
                     entries);
        return true;
    }
    gl_texture_def def = {TABLE_WIDTH, rows, GL_RGBA32F, entries, .nearest = true};
    *texture = gl_texture_create(device, &def, error);
    return *texture != 0;
}

static bool upload_poses(pass_runner *runner, render_scene *scene, reel_error *error) {
    // Entries are found by floats, which count exactly up to here.
    const int most_rows = (1 << 24) / TABLE_WIDTH;
    int rows = (scene->pose_count + TABLE_WIDTH - 1) / TABLE_WIDTH;
    if (rows > most_rows || rows > runner->device->max_size)
        return reel_fail(error, "the picture has too many joints to draw: about %d",
                         scene->pose_count / 3);
    if (!REEL_RESERVE(NULL, scene->poses, scene->pose_capacity, rows * TABLE_WIDTH))
        return reel_fail(error, "out of memory for the poses");
    return table_upload(runner->device, UNIT_POSES, &runner->pose_table, scene->poses,
                        scene->pose_count, error);
}

bool pass_runner_start_frame(pass_runner *runner, render_scene *scene, float anisotropy,
                             reel_error *error) {
    anisotropy = reel_min(anisotropy, runner->device->max_anisotropy);
    if (anisotropy != runner->anisotropy)
        free_samplers(runner);
    runner->anisotropy = anisotropy;
    if (!runner->instance_buffer)
        runner->instance_buffer = gl_create(runner->device, GL_KIND_BUFFER);
    return scene->pose_count == 0 || upload_poses(runner, scene, error);
}

void pass_runner_load(pass_runner *runner, const draw_queue *queue) {
    runner->instances = queue->instances;
    glBindBuffer(GL_ARRAY_BUFFER, runner->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(queue->entry_count * sizeof(instance)),
                 queue->instances, GL_STREAM_DRAW);
}

static uint32_t choose_features(const scene_batch *batch, const scene_pass *pass) {
    uint32_t own = batch->features;
    if (pass->kind == PROGRAM_SURFACE) {
        uint32_t unused = own & FEATURE_LIT ? 0 : LIGHTING_FEATURES;
        unused |= own & (FEATURE_LIT | FEATURE_MASK) ? 0 : FEATURE_MULTISAMPLED;
        own |= batch->light_map && own & FEATURE_LIT ? FEATURE_OCCLUSION_MAP : 0;
        return own | (pass->features & ~unused);
    }
    uint32_t features = own & (SHAPE_FEATURES | ALPHA_FEATURES);
    if (own & ALPHA_FEATURES)
        features |= own & (FEATURE_BASE_MAP | FEATURE_COLORS | FEATURE_SURFACE_SHADER);
    if (own & FEATURE_STAGE && own & (ALPHA_FEATURES | FEATURE_VERTEX_SHADER))
        features |= own & (FEATURE_STAGE | FEATURE_NORMALS | FEATURE_VERTEX_SHADER);
    return features | (own & FEATURE_BLEND ? pass->features : 0);
}

static void bind_material(pass_runner *runner, const scene_batch *batch, const GLuint *maps,
                          const program *shader) {
    const reel_material *material = batch->material;
    // An opaque material's own alpha means nothing, even while its tint fades it.
    bool ignores_alpha = batch->faded && !(batch->features & FEATURE_MASK);
    material_uniforms uniforms = {
        material->emissive,     (float)batch->primitive->vertex_count,
        material->normal_scale, material->occlusion_strength,
        material->alpha_cutoff, ignores_alpha ? -1 : material->base_color.w};
    if (batch->screen) {
        uniforms.emissive = reel_v3(batch->screen->glow, batch->screen->glow, batch->screen->glow);
        uniforms.alpha = batch->screen->transparent ? 1 : -1;
    }
    for (int unit = 0; unit < MAP_COUNT; unit++) {
        // A user's shader has the coordinates of the base map, with or without one.
        if (!(shader->features & FEATURE_BASE_MAP << unit) &&
            !(batch->look && unit == UNIT_BASE_MAP))
            continue;
        reel_texture_use use = *material_map(material, unit);
        GLuint texture = maps[unit];
        if (unit == UNIT_BASE_MAP && batch->texture) {
            use.wrap_u = use.wrap_v = REEL_WRAP_REPEAT;
            use.nearest = batch->nearest;
            texture = batch->texture;
        }
        if (unit == UNIT_BASE_MAP && batch->screen)
            use = (reel_texture_use){.wrap_u = REEL_WRAP_CLAMP,
                                     .wrap_v = REEL_WRAP_CLAMP,
                                     .nearest = batch->nearest,
                                     .transform = {1, 0, 0, 1, 0, 0}};
        if (unit == UNIT_OCCLUSION_MAP && batch->light_map) {
            use = (reel_texture_use){0, LIGHT_MAP_SET, REEL_WRAP_CLAMP, REEL_WRAP_CLAMP};
            texture = batch->light_map;
            uniforms.occlusion_strength = 1;
        }
        const float *t = use.transform;
        uniforms.map_rows[unit][0] = (reel_vec4){t[0], t[2], t[4], (float)use.uv_set};
        uniforms.map_rows[unit][1] = (reel_vec4){t[1], t[3], t[5], 0};
        gl_bind_texture(unit, texture, find_sampler(runner, &use));
    }
    if (shader->features & FEATURE_MORPH)
        gl_bind_texture(UNIT_MORPHS, batch->primitive->morphs, 0);
    glUniform4fv(shader->material, sizeof uniforms / sizeof(reel_vec4), (const float *)&uniforms);
}

static GLuint find_reflection(const scene_look *look, const scene_pass *pass) {
    for (int i = 0; pass->mirrors && i < pass->mirrors->count; i++)
        if (planes_coincide(pass->mirrors->planes[i], look_mirror_plane(look, pass->view)))
            return pass->mirrors->images[i]->texture;
    return 0;
}

// `u_stage` in vertex.glsl, and the textures that go with it.
static void bind_look(pass_runner *runner, const scene_look *look, const scene_pass *pass,
                      const program *shader) {
    const reel_stage_def *def = &look->stage->def;
    GLuint reflection = def->mirror ? find_reflection(look, pass) : 0;
    reel_vec4 values[STAGE_SETTINGS + MAX_STAGE_UNIFORMS] = {
        {(float)def->mapping, def->light == REEL_STAGE_LIGHT_THROUGH, look->fresnel,
         reflection != 0},
        {def->blend == REEL_STAGE_BLEND_ADD, def->blend == REEL_STAGE_BLEND_MULTIPLY}};
    memcpy(values + STAGE_SETTINGS, look->uniforms, sizeof look->uniforms);
    glUniform4fv(shader->stage, REEL_COUNT(values), (const float *)values);
    if (def->mirror)
        gl_bind_texture(UNIT_BASE_MAP, reflection, 0);
    reel_texture_use use = {.wrap_u = def->wrap, .wrap_v = def->wrap, .nearest = def->nearest};
    for (int i = 0; i < look->stage->image_count; i++)
        gl_bind_texture(UNIT_STAGE_IMAGES + i, look->images[i], find_sampler(runner, &use));
}

// Sets, and afterwards undoes, how a stage's blending differs from that of its pass.
static void blend_look(const scene_batch *batch, const scene_look *look, bool is_starting) {
    if (batch->coat) {
        gl_set(GL_BLEND, is_starting);
        glDepthFunc(is_starting ? GL_EQUAL : GL_LEQUAL);
    }
    bool multiplies = is_starting && look->stage->def.blend == REEL_STAGE_BLEND_MULTIPLY;
    glBlendFunc(multiplies ? GL_DST_COLOR : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static gl_call describe_run(const pass_runner *runner, const render_scene *scene,
                            const queue_run *run, const scene_pass *pass) {
    const scene_batch *batch = &scene->batches[run->batch];
    const gpu_primitive *primitive = batch->primitive;
    gl_call call = {.role = pass->kind == PROGRAM_CASTER ? GL_ROLE_SHADOW : GL_ROLE_MESH,
                    .name = primitive->name,
                    .mode = primitive->mode,
                    .count = primitive->index_count,
                    .index_type = primitive->index_type,
                    .instances = run->count,
                    .model = primitive->model,
                    .material = batch->material->name};
    if (batch->features & FEATURE_SKIN) {
        reel_vec4 entry = scene->poses[(int)runner->instances[run->first].pose];
        call.joints = &scene->poses[(int)entry.x].x;
        call.joint_count = (int)entry.z;
    }
    return call;
}

static void draw_instances(gl_device *device, const gl_call *call, reel_pass_stats *stats) {
    gl_draw(device, call);
    stats->draw_calls++;
    if (call->mode == GL_TRIANGLES)
        stats->triangles += (int64_t)call->instances * (call->count / 3);
}

static bool needs_back_faces(const scene_batch *batch, const scene_pass *pass) {
    if (batch->material->double_sided)
        return true;
    // Either side of a surface stops the sun.
    return pass->kind == PROGRAM_CASTER && !batch->primitive->closed;
}

static void draw_run(pass_runner *runner, const render_scene *scene, const queue_run *run,
                     const scene_pass *pass) {
    const scene_batch *batch = &scene->batches[run->batch];
    gl_call call = describe_run(runner, scene, run, pass);
    glBindVertexArray(batch->primitive->vertex_array);
    for (int i = 0; i < ATTRIBUTE_COUNT - ATTRIBUTE_INSTANCE; i++) {
        size_t offset = run->first * sizeof(instance) + i * sizeof(reel_vec4);
        glVertexAttribPointer(ATTRIBUTE_INSTANCE + i, 4, GL_FLOAT, GL_FALSE, sizeof(instance),
                              (const void *)offset);
    }
    glFrontFace(batch->mirrored ? GL_CW : GL_CCW);
    bool layered = pass->kind == PROGRAM_SURFACE && batch_has_two_layers(batch);
    gl_set(GL_CULL_FACE, layered || !needs_back_faces(batch, pass));
    if (layered) {
        glCullFace(GL_FRONT);
        draw_instances(runner->device, &call, pass->stats);
        glCullFace(GL_BACK);
    }
    draw_instances(runner->device, &call, pass->stats);
}

bool pass_runner_draw(pass_runner *runner, const render_scene *scene, const queue_run *runs,
                      int count, const scene_pass *pass, reel_error *error) {
    const program *shader = NULL;
    glBindBuffer(GL_ARRAY_BUFFER, runner->instance_buffer);
    glCullFace(GL_BACK);
    for (int i = 0; i < count; i++) {
        const scene_batch *batch = &scene->batches[runs[i].batch];
        uint32_t features = choose_features(batch, pass);
        const scene_look *look = batch->look ? &scene->looks[batch->look - 1] : NULL;
        bool is_ground = batch->terrain && pass->kind == PROGRAM_SURFACE;
        program_kind kind = is_ground ? PROGRAM_TERRAIN : pass->kind;
        if (!shader || shader->kind != kind || shader->features != features ||
            features & USER_FEATURES) {
            shader = look && features & USER_FEATURES
                         ? program_use_stage(&runner->programs, runner->device, pass->kind,
                                             features, look->stage, error)
                         : program_use(&runner->programs, runner->device, kind, features, error);
            if (!shader)
                break;
            glUniformMatrix4fv(shader->to_clip, 1, GL_FALSE, pass->to_clip->m);
            uint32_t edges = features & (ALPHA_FEATURES | FEATURE_MULTISAMPLED);
            gl_set(GL_SAMPLE_ALPHA_TO_COVERAGE, edges == (FEATURE_MASK | FEATURE_MULTISAMPLED));
        }
        if (is_ground)
            terrain_look_bind(batch->terrain, shader, find_sampler(runner, &(reel_texture_use){0}));
        else
            bind_material(runner, batch, look ? look->maps : batch_maps(batch), shader);
        if (look) {
            bind_look(runner, look, pass, shader);
            blend_look(batch, look, true);
        }
        draw_run(runner, scene, &runs[i], pass);
        if (look)
            blend_look(batch, look, false);
    }
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glDisable(GL_CULL_FACE);
    glFrontFace(GL_CCW);
    return shader || count == 0;
}

void pass_runner_free(pass_runner *runner) {
    free_samplers(runner);
    program_cache_free(&runner->programs, runner->device);
    gl_destroy(runner->device, GL_KIND_BUFFER, &runner->instance_buffer);
    gl_destroy(runner->device, GL_KIND_TEXTURE, &runner->pose_table);
}
