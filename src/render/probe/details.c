// The state of one draw call. It is asked of OpenGL, so it holds for any shader.
#include "probe.h"

#include <stdio.h>
#include <string.h>

#include "embedded/viewer_glsl.h"

enum {
    // Of a longer array, the first few items say enough.
    MOST_ITEMS = 16,
    MOST_NUMBERS = 16,
};

typedef struct uniform {
    GLuint program, index;
    char name[96];
    GLint length;
    GLenum type;
} uniform;

static int get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static int property(const uniform *found, GLenum name) {
    GLint value = 0;
    glGetActiveUniformsiv(found->program, 1, &found->index, name, &value);
    return value;
}

static int number_count(GLenum type) {
    switch (type) {
    case GL_FLOAT_VEC2:
    case GL_INT_VEC2:
        return 2;
    case GL_FLOAT_VEC3:
    case GL_INT_VEC3:
        return 3;
    case GL_FLOAT_VEC4:
    case GL_INT_VEC4:
        return 4;
    case GL_FLOAT_MAT3:
        return 9;
    case GL_FLOAT_MAT4:
        return 16;
    default:
        return 1;
    }
}

static void add_texture(gl_probe *probe, const char *name, GLuint texture) {
    reel_call_details *details = &probe->details;
    const probe_entry *entry = probe_find(probe, GL_KIND_TEXTURE, texture);
    if (!entry || details->texture_count == REEL_MAX_CALL_TEXTURES)
        return;
    reel_call_texture *added = &details->textures[details->texture_count++];
    *added =
        (reel_call_texture){"", texture, entry->texture.width, entry->texture.height, entry->bytes};
    snprintf(added->name, sizeof added->name, "%.47s", name);
}

static void add_sampler(gl_probe *probe, const uniform *found, bool is_array) {
    GLint unit = 0, active = get_integer(GL_ACTIVE_TEXTURE);
    glGetUniformiv(found->program, glGetUniformLocation(found->program, found->name), &unit);
    glActiveTexture(GL_TEXTURE0 + unit);
    add_texture(probe, found->name,
                get_integer(is_array ? GL_TEXTURE_BINDING_2D_ARRAY : GL_TEXTURE_BINDING_2D));
    glActiveTexture(active);
}

// Reads floats from the buffer behind a uniform block.
static bool read_from_block(const uniform *found, int item, float *numbers) {
    GLint binding = 0, buffer = 0, size = 0;
    GLintptr offset =
        property(found, GL_UNIFORM_OFFSET) + item * property(found, GL_UNIFORM_ARRAY_STRIDE);
    GLsizeiptr bytes = number_count(found->type) * (GLsizeiptr)sizeof(float);
    glGetActiveUniformBlockiv(found->program, property(found, GL_UNIFORM_BLOCK_INDEX),
                              GL_UNIFORM_BLOCK_BINDING, &binding);
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, binding, &buffer);
    if (!buffer)
        return false;
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
    const void *mapped = offset + bytes <= size
                             ? glMapBufferRange(GL_COPY_READ_BUFFER, offset, bytes, GL_MAP_READ_BIT)
                             : NULL;
    if (mapped) {
        memcpy(numbers, mapped, (size_t)bytes);
        glUnmapBuffer(GL_COPY_READ_BUFFER);
    }
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
    return mapped != NULL;
}

// A matrix takes a line for each column.
static void add_numbers(gl_probe *probe, const uniform *found, int item) {
    char name[sizeof found->name + 16];
    int stem = (int)strlen(found->name) - (found->length > 1 ? (int)strlen("[0]") : 0);
    snprintf(name, sizeof name, found->length > 1 ? "%.*s[%d]" : "%.*s", stem, found->name, item);
    float numbers[MOST_NUMBERS] = {0};
    GLint location = glGetUniformLocation(found->program, name);
    if (location >= 0)
        glGetUniformfv(found->program, location, numbers);
    else if (property(found, GL_UNIFORM_BLOCK_INDEX) < 0 || !read_from_block(found, item, numbers))
        return;
    // The name of a block would leave no room for those of its members.
    const char *label = location < 0 && strchr(name, '.') ? strchr(name, '.') + 1 : name;
    int count = number_count(found->type), across = count == 9 ? 3 : 4;
    for (int i = 0; i < count; i++) {
        if (i % across == 0)
            reel_bytes_print(&probe->uniforms, "%s\t", i ? " " : label);
        reel_bytes_print(&probe->uniforms, "%.4g%s", numbers[i] + 0.0f,
                         i + 1 == count || (i + 1) % across == 0 ? "\n" : "  ");
    }
}

static void add_uniform(gl_probe *probe, GLuint program, GLuint index) {
    uniform found = {program, index};
    glGetActiveUniform(program, index, sizeof found.name, NULL, &found.length, &found.type,
                       found.name);
    bool is_array = found.type == GL_SAMPLER_2D_ARRAY || found.type == GL_SAMPLER_2D_ARRAY_SHADOW;
    if (is_array || found.type == GL_SAMPLER_2D || found.type == GL_SAMPLER_2D_SHADOW) {
        add_sampler(probe, &found, is_array);
        return;
    }
    for (int item = 0; item < found.length && item < MOST_ITEMS; item++)
        add_numbers(probe, &found, item);
}

static void add_target(gl_probe *probe) {
    const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    for (int i = 0; i < REEL_COUNT(attachments) && get_integer(GL_DRAW_FRAMEBUFFER_BINDING); i++) {
        GLint type = GL_NONE, name = 0;
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachments[i],
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
        if (type != GL_TEXTURE)
            continue;
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachments[i],
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
        add_texture(probe, "target", (GLuint)name);
        return;
    }
}

static const char *text_of(const reel_bytes *bytes) {
    return bytes->size > 0 && !bytes->failed ? (const char *)bytes->data : "";
}

void probe_describe(gl_probe *probe, const gl_call *call) {
    GLuint program = get_integer(GL_CURRENT_PROGRAM);
    const probe_entry *shader = probe_find(probe, GL_KIND_PROGRAM, program);
    if (!shader)
        return;
    probe->details = (reel_call_details){0};
    probe->features.size = probe->uniforms.size = probe->joints.size = 0;
    reel_bytes_print(&probe->features, "%s", shader->features ? shader->features : "");
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (int i = 0; i < count; i++)
        add_uniform(probe, program, (GLuint)i);
    add_target(probe);
    if (call->joints)
        reel_bytes_append(&probe->joints, call->joints,
                          (size_t)call->joint_count * 3 * sizeof(reel_vec4));
    probe->details.features = text_of(&probe->features);
    probe->details.uniforms = text_of(&probe->uniforms);
    probe->details.joints = (const reel_vec4 *)probe->joints.data;
    probe->details.joint_count = (int)(probe->joints.size / (3 * sizeof(reel_vec4)));
    probe->has_details = true;
}

static void draw_texture(const gl_probe *probe, const probe_entry *entry) {
    const GLenum unwanted[] = {GL_BLEND, GL_DEPTH_TEST, GL_CULL_FACE, GL_SCISSOR_TEST};
    for (int i = 0; i < REEL_COUNT(unwanted); i++)
        glDisable(unwanted[i]);
    GLenum format = entry->texture.format;
    glUseProgram(probe->viewer);
    // Images have their top row first, and what was drawn has its bottom row first.
    glUniform3f(glGetUniformLocation(probe->viewer, "u_view"),
                format == GL_SRGB8_ALPHA8 || format == GL_RGBA16F,
                format == GL_R8 || format == GL_DEPTH_COMPONENT24, !entry->is_uploaded);
    gl_bind_texture(0, entry->name, 0);
    glBindVertexArray(probe->no_vertices);
    gl_draw_plainly(&(gl_call){.mode = GL_TRIANGLES, .count = 3});
    gl_bind_texture(0, 0, 0);
}

reel_image *probe_read_texture(gl_probe *probe, GLuint texture, int size, reel_error *error) {
    gl_device *device = probe->device;
    const probe_entry *known = probe_find(probe, GL_KIND_TEXTURE, texture);
    if (!known || known->is_array) {
        reel_fail(error, "texture %u cannot be read", texture);
        return NULL;
    }
    probe_entry entry = *known;
    if (!probe->viewer)
        probe->viewer =
            gl_program_create(device, &(gl_program_def){"viewer", NULL, {viewer_glsl}}, error);
    if (!probe->no_vertices)
        probe->no_vertices = gl_create(device, GL_KIND_VERTEX_ARRAY);
    gl_target target = {0};
    reel_image *image = NULL;
    if (probe->viewer &&
        gl_target_prepare(device, &target, (gl_target_def){size, size, GL_RGBA8}, error))
        image = reel_image_create(size, size, error);
    if (image) {
        draw_texture(probe, &entry);
        glReadPixels(0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    }
    gl_target_free(device, &target);
    if (!image || gl_check("reading a texture", error))
        return image;
    reel_image_destroy(image);
    return NULL;
}
