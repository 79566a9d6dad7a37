#include "gl.h"

#include <stdio.h>
#include <string.h>

#include <reel/memory.h>

#include "probe/probe.h"

static bool has_any(const char *text, const char *const *words) {
    for (; *words; words++)
        if (strstr(text, *words))
            return true;
    return false;
}

void gl_device_judge(gl_device *device, const char *renderer) {
    static const char *const software[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", NULL};
    static const char *const modest[] = {"Intel",
                                         "Mali",
                                         "Adreno",
                                         "PowerVR",
                                         "V3D",
                                         "Vivante",
                                         "Tegra",
                                         "Radeon Graphics",
                                         "Radeon(TM) Graphics",
                                         NULL};
    device->software = has_any(renderer, software);
    device->modest = has_any(renderer, modest) && !strstr(renderer, "Arc");
}

static int get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

bool gl_device_init(gl_device *device, reel_error *error) {
    const char *version = (const char *)glGetString(GL_VERSION);
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    if (!version || !renderer)
        return reel_fail(error, "cannot draw: no OpenGL context is current");
    *device = (gl_device){.es = !epoxy_is_desktop_gl()};
    gl_device_judge(device, renderer);
    if (epoxy_gl_version() < (device->es ? 30 : 33))
        return reel_fail(error, "drawing needs OpenGL 3.3 or OpenGL ES 3.0, but %s has %s",
                         renderer, version);
    snprintf(device->name, sizeof device->name, "%s, %s", renderer, version);
    int texture_size = get_integer(GL_MAX_TEXTURE_SIZE);
    int buffer_size = get_integer(GL_MAX_RENDERBUFFER_SIZE);
    device->max_size = texture_size < buffer_size ? texture_size : buffer_size;
    device->max_samples = get_integer(GL_MAX_SAMPLES);
    device->float_targets = !device->es || epoxy_has_gl_extension("GL_EXT_color_buffer_float");
    device->float_filter = !device->es || epoxy_has_gl_extension("GL_OES_texture_float_linear");
    device->max_float_samples = device->es ? 0 : device->max_samples;
    if (device->es && device->float_targets)
        glGetInternalformativ(GL_RENDERBUFFER, GL_RGBA16F, GL_SAMPLES, 1,
                              &device->max_float_samples);
    device->max_anisotropy = 1;
    if (epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &device->max_anisotropy);
    return gl_check("starting", error);
}

static const char *describe_error(GLenum code) {
    switch (code) {
    case GL_INVALID_ENUM:
        return "invalid enum";
    case GL_INVALID_VALUE:
        return "invalid value";
    case GL_INVALID_OPERATION:
        return "invalid operation";
    case GL_INVALID_FRAMEBUFFER_OPERATION:
        return "incomplete frame buffer";
    case GL_OUT_OF_MEMORY:
        return "out of memory";
    case GL_CONTEXT_LOST:
        return "context lost";
    default:
        return "unknown";
    }
}

bool gl_check(const char *doing, reel_error *error) {
    enum {
        MOST_ERROR_FLAGS = 16
    }; // a lost context reports errors for ever
    GLenum first = glGetError();
    if (first == GL_NO_ERROR)
        return true;
    for (int i = 0; i < MOST_ERROR_FLAGS; i++)
        if (glGetError() == GL_NO_ERROR)
            break;
    return reel_fail(error, "OpenGL error 0x%04x (%s) while %s", first, describe_error(first),
                     doing);
}

GLuint gl_create(gl_device *device, gl_kind kind) {
    GLuint name = 0;
    switch (kind) {
    case GL_KIND_BUFFER:
        glGenBuffers(1, &name);
        probe_note_buffer(device->probe);
        break;
    case GL_KIND_VERTEX_ARRAY:
        glGenVertexArrays(1, &name);
        break;
    case GL_KIND_TEXTURE:
        glGenTextures(1, &name);
        break;
    case GL_KIND_SAMPLER:
        glGenSamplers(1, &name);
        break;
    case GL_KIND_RENDERBUFFER:
        glGenRenderbuffers(1, &name);
        break;
    case GL_KIND_FRAMEBUFFER:
        glGenFramebuffers(1, &name);
        break;
    case GL_KIND_PROGRAM:
        name = glCreateProgram();
        break;
    }
    device->live_objects += name != 0;
    return name;
}

void gl_destroy(gl_device *device, gl_kind kind, GLuint *name) {
    if (!*name)
        return;
    switch (kind) {
    case GL_KIND_BUFFER:
        glDeleteBuffers(1, name);
        break;
    case GL_KIND_VERTEX_ARRAY:
        glDeleteVertexArrays(1, name);
        break;
    case GL_KIND_TEXTURE:
        glDeleteTextures(1, name);
        break;
    case GL_KIND_SAMPLER:
        glDeleteSamplers(1, name);
        break;
    case GL_KIND_RENDERBUFFER:
        glDeleteRenderbuffers(1, name);
        break;
    case GL_KIND_FRAMEBUFFER:
        glDeleteFramebuffers(1, name);
        break;
    case GL_KIND_PROGRAM:
        glDeleteProgram(*name);
        break;
    }
    probe_note_end(device->probe, kind, *name);
    device->live_objects--;
    *name = 0;
}

void gl_bind_texture(int unit, GLuint texture, GLuint sampler) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler(unit, sampler);
}

void gl_bind_array(int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
}

void gl_set(GLenum capability, bool enabled) {
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}
