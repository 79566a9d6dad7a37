#include "one_by_one.h"

#include <cglm/cglm.h>

static const char plain_shader[] = "#ifdef VERTEX\n"
                                   "uniform mat4 matrix;\n"
                                   "layout(location = 0) in vec3 position;\n"
                                   "void main() { gl_Position = matrix * vec4(position, 1); }\n"
                                   "#else\n"
                                   "uniform vec4 color;\n"
                                   "out vec4 pixel;\n"
                                   "void main() { pixel = color; }\n"
                                   "#endif\n";

// llvmpipe sets up its rasteriser afresh whenever a fragment shader's uniform changes.
static const char tuned_shader[] =
    "#ifdef VERTEX\n"
    "uniform mat4 matrix;\n"
    "uniform vec4 color;\n"
    "layout(location = 0) in vec3 position;\n"
    "flat out vec4 tint;\n"
    "void main() { gl_Position = matrix * vec4(position, 1); tint = color; }\n"
    "#else\n"
    "flat in vec4 tint;\n"
    "out vec4 pixel;\n"
    "void main() { pixel = tint; }\n"
    "#endif\n";

static const plain_mesh *find_mesh(const one_by_one *peer, reel_asset_id model) {
    for (int i = 0; i < peer->mesh_count; i++)
        if (peer->meshes[i].model == model)
            return &peer->meshes[i];
    return NULL;
}

static void add_mesh(one_by_one *peer, const reel_assets *assets, reel_asset_id id) {
    const reel_model *model = reel_assets_find(assets, id, REEL_ASSET_KIND_MODEL);
    const reel_primitive *source = model->meshes[0].primitives;
    plain_mesh mesh = {id, gl_create(&peer->device, GL_KIND_VERTEX_ARRAY),
                       gl_create(&peer->device, GL_KIND_BUFFER),
                       gl_create(&peer->device, GL_KIND_BUFFER), source->index_count};
    glBindVertexArray(mesh.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(source->vertex_count * sizeof(reel_vec3)),
                 source->positions, GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(source->index_count * sizeof(uint32_t)),
                 source->indices, GL_STATIC_DRAW);
    peer->meshes[peer->mesh_count++] = mesh;
}

bool one_by_one_init(one_by_one *peer, const reel_frame *frame, int samples, bool tuned,
                     reel_error *error) {
    *peer = (one_by_one){0};
    if (!gl_device_init(&peer->device, error))
        return false;
    for (int i = 0; i < frame->current->item_count; i++) {
        reel_asset_id model = frame->current->items[i].model;
        if (!find_mesh(peer, model) && peer->mesh_count < ONE_BY_ONE_MESHES)
            add_mesh(peer, frame->assets, model);
    }
    gl_target_def def = {frame->width, frame->height, GL_SRGB8_ALPHA8};
    if (samples > 0 && !gl_target_prepare(&peer->device, &peer->resolved, def, error))
        return false;
    def.depth_format = GL_DEPTH_COMPONENT24;
    def.samples = samples;
    gl_program_def source = {"peer", NULL, {tuned ? tuned_shader : plain_shader}};
    peer->program = gl_program_create(&peer->device, &source, error);
    if (!peer->program)
        return false;
    peer->matrix = glGetUniformLocation(peer->program, "matrix");
    peer->color = glGetUniformLocation(peer->program, "color");
    return gl_target_prepare(&peer->device, &peer->target, def, error);
}

static void start_frame(const one_by_one *peer, reel_color background) {
    reel_vec4 clear = reel_color_to_linear(background);
    gl_target_bind(&peer->target);
    if (!peer->device.es)
        glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glClearColor(clear.x, clear.y, clear.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(peer->program);
}

static void camera_matrix(const reel_frame *frame, mat4 result) {
    const reel_picture_camera *camera = &frame->current->cameras[0];
    reel_vec3 eye = camera->position;
    reel_quat turn = camera->rotation;
    mat4 projection, view;
    glm_perspective(camera->fov, (float)frame->width / (float)frame->height, camera->near_clip,
                    camera->far_clip, projection);
    glm_quat_look((vec3){eye.x, eye.y, eye.z}, (versor){turn.x, turn.y, turn.z, turn.w}, view);
    glm_mat4_mul(projection, view, result);
}

static void item_matrix(const reel_transform *from, const reel_transform *to, float blend,
                        mat4 result) {
    reel_vec3 position = reel_vec3_lerp(from->position, to->position, blend);
    reel_vec3 scale = reel_vec3_lerp(from->scale, to->scale, blend);
    reel_quat start = from->rotation, end = to->rotation;
    versor turn;
    glm_quat_nlerp((versor){start.x, start.y, start.z, start.w},
                   (versor){end.x, end.y, end.z, end.w}, blend, turn);
    glm_quat_mat4(turn, result);
    glm_scale(result, (vec3){scale.x, scale.y, scale.z});
    glm_vec3_copy((vec3){position.x, position.y, position.z}, result[3]);
}

void one_by_one_draw(one_by_one *peer, const reel_frame *frame) {
    mat4 camera, model, matrix;
    camera_matrix(frame, camera);
    start_frame(peer, frame->current->sky.horizon);
    for (int i = 0; i < frame->current->item_count; i++) {
        const reel_picture_item *item = &frame->current->items[i];
        const plain_mesh *mesh = find_mesh(peer, item->model);
        item_matrix(&frame->previous->items[i].transform, &item->transform, frame->blend, model);
        glm_mat4_mul(camera, model, matrix);
        glBindVertexArray(mesh->vertex_array);
        glUniformMatrix4fv(peer->matrix, 1, GL_FALSE, matrix[0]);
        glUniform4f(peer->color, item->tint.x, item->tint.y, item->tint.z, 1);
        glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL);
    }
    if (peer->resolved.framebuffer) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, peer->resolved.framebuffer);
        glBlitFramebuffer(0, 0, frame->width, frame->height, 0, 0, frame->width, frame->height,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
}

void one_by_one_read(one_by_one *peer, uint8_t *pixels) {
    const gl_target *last = peer->resolved.framebuffer ? &peer->resolved : &peer->target;
    gl_target_bind(last);
    glReadPixels(0, 0, last->def.width, last->def.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void one_by_one_free(one_by_one *peer) {
    for (int i = 0; i < peer->mesh_count; i++) {
        gl_destroy(&peer->device, GL_KIND_VERTEX_ARRAY, &peer->meshes[i].vertex_array);
        gl_destroy(&peer->device, GL_KIND_BUFFER, &peer->meshes[i].vertices);
        gl_destroy(&peer->device, GL_KIND_BUFFER, &peer->meshes[i].indices);
    }
    gl_destroy(&peer->device, GL_KIND_PROGRAM, &peer->program);
    gl_target_free(&peer->device, &peer->target);
    gl_target_free(&peer->device, &peer->resolved);
}
