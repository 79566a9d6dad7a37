// Textures and the targets that are drawn into.
#include "gl.h"

#include <string.h>

#include "probe/probe.h"

static bool check_size(const gl_device *device, const char *what, int width, int height,
                       reel_error *error) {
    if (width >= 1 && height >= 1 && width <= device->max_size && height <= device->max_size)
        return true;
    return reel_fail(error, "a %s cannot be %d x %d: on this device each side is 1 to %d pixels",
                     what, width, height, device->max_size);
}

typedef struct pixel_layout {
    GLenum channels, type;
} pixel_layout;

static pixel_layout layout_of(GLenum format) {
    switch (format) {
    case GL_R8:
        return (pixel_layout){GL_RED, GL_UNSIGNED_BYTE};
    case GL_RG16F:
    case GL_RG32F:
        return (pixel_layout){GL_RG, GL_FLOAT};
    case GL_RGBA16F:
    case GL_RGBA32F:
        return (pixel_layout){GL_RGBA, GL_FLOAT};
    case GL_DEPTH_COMPONENT24:
        return (pixel_layout){GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
    default:
        return (pixel_layout){GL_RGBA, GL_UNSIGNED_BYTE};
    }
}

static void upload_pixels(const gl_texture_def *def) {
    pixel_layout layout = layout_of(def->format);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)def->format, def->width, def->height, 0, layout.channels,
                 layout.type, def->pixels);
}

GLuint gl_array_create(gl_device *device, GLenum format, int size, int layers, int levels,
                       reel_error *error) {
    const GLenum array = GL_TEXTURE_2D_ARRAY;
    pixel_layout layout = layout_of(format);
    GLuint texture = gl_create(device, GL_KIND_TEXTURE);
    glBindTexture(array, texture);
    for (int level = 0; level < levels; level++)
        glTexImage3D(array, level, (GLint)format, size >> level, size >> level, layers, 0,
                     layout.channels, layout.type, NULL);
    glTexParameteri(array, GL_TEXTURE_MAX_LEVEL, levels - 1);
    glTexParameteri(array, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(array, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(array, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    probe_note_image(device->probe, GL_KIND_TEXTURE, texture,
                     &(gl_texture_def){size, size, format, .mipmaps = levels > 1}, layers);
    if (!gl_check("making an array of textures", error))
        gl_destroy(device, GL_KIND_TEXTURE, &texture);
    return texture;
}

GLuint gl_texture_create(gl_device *device, const gl_texture_def *def, reel_error *error) {
    if (!check_size(device, "texture", def->width, def->height, error))
        return 0;
    GLuint texture = gl_create(device, GL_KIND_TEXTURE);
    glBindTexture(GL_TEXTURE_2D, texture);
    upload_pixels(def);
    if (def->mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D);
    GLint filter = def->nearest ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    def->mipmaps ? GL_LINEAR_MIPMAP_LINEAR : filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    probe_note_image(device->probe, GL_KIND_TEXTURE, texture, def, 0);
    if (!gl_check("making a texture", error))
        gl_destroy(device, GL_KIND_TEXTURE, &texture);
    return texture;
}

static GLuint attach_buffer(gl_device *device, const gl_target_def *def, GLenum attachment,
                            GLenum format) {
    GLuint buffer = gl_create(device, GL_KIND_RENDERBUFFER);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, def->samples, format, def->width,
                                     def->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    probe_note_image(device->probe, GL_KIND_RENDERBUFFER, buffer,
                     &(gl_texture_def){def->width, def->height, format}, def->samples);
    return buffer;
}

static bool attach_texture(gl_device *device, gl_target *target, GLenum attachment, GLenum format,
                           reel_error *error) {
    bool beside_color = attachment == GL_DEPTH_ATTACHMENT && target->def.color_format;
    gl_texture_def def = {target->def.width, target->def.height, format,
                          .nearest = attachment == GL_DEPTH_ATTACHMENT};
    GLuint *texture = beside_color ? &target->depth_texture : &target->texture;
    *texture = gl_texture_create(device, &def, error);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, *texture, 0);
    return *texture != 0;
}

static bool attach_all(gl_device *device, gl_target *target, reel_error *error) {
    const gl_target_def *def = &target->def;
    if (!def->color_format) {
        glDrawBuffers(1, &(GLenum){GL_NONE});
        glReadBuffer(GL_NONE);
        return attach_texture(device, target, GL_DEPTH_ATTACHMENT, def->depth_format, error);
    }
    if (def->depth_is_read &&
        !attach_texture(device, target, GL_DEPTH_ATTACHMENT, def->depth_format, error))
        return false;
    if (def->depth_format && !def->depth_is_read)
        target->depth_buffer = attach_buffer(device, def, GL_DEPTH_ATTACHMENT, def->depth_format);
    if (def->samples == 0)
        return attach_texture(device, target, GL_COLOR_ATTACHMENT0, def->color_format, error);
    target->color_buffer = attach_buffer(device, def, GL_COLOR_ATTACHMENT0, def->color_format);
    return true;
}

static bool check_complete(const gl_target_def *def, reel_error *error) {
    GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (!gl_check("making a frame buffer", error))
        return false;
    return status == GL_FRAMEBUFFER_COMPLETE ||
           reel_fail(error, "OpenGL cannot draw into a frame of %d x %d (status 0x%04x)",
                     def->width, def->height, status);
}

bool gl_target_prepare(gl_device *device, gl_target *target, gl_target_def def, reel_error *error) {
    if (!check_size(device, "frame", def.width, def.height, error))
        return false;
    if (!target->framebuffer || memcmp(&target->def, &def, sizeof def) != 0) {
        gl_target_free(device, target);
        target->def = def;
        target->framebuffer = gl_create(device, GL_KIND_FRAMEBUFFER);
        glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        if (!attach_all(device, target, error) || !check_complete(&def, error)) {
            gl_target_free(device, target);
            return false;
        }
    }
    gl_target_bind(target);
    return true;
}

void gl_target_bind(const gl_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->def.width, target->def.height);
}

void gl_target_copy(const gl_target *from, const gl_target *to, GLbitfield buffers) {
    bool same_size = from->def.width == to->def.width && from->def.height == to->def.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, from->def.width, from->def.height, 0, 0, to->def.width, to->def.height,
                      buffers, same_size ? GL_NEAREST : GL_LINEAR);
}

void gl_target_free(gl_device *device, gl_target *target) {
    gl_destroy(device, GL_KIND_TEXTURE, &target->depth_texture);
    gl_destroy(device, GL_KIND_FRAMEBUFFER, &target->framebuffer);
    gl_destroy(device, GL_KIND_TEXTURE, &target->texture);
    gl_destroy(device, GL_KIND_RENDERBUFFER, &target->color_buffer);
    gl_destroy(device, GL_KIND_RENDERBUFFER, &target->depth_buffer);
    *target = (gl_target){0};
}
