// An OpenGL context without a window, through EGL.
#include <reel/render.h>

#include <stdlib.h>

#include <epoxy/egl.h>

#define INSTALL_HINT "on Debian, install libegl1 libegl-mesa0 libgl1-mesa-dri libgl1 libgles2"

// The display is never terminated: EGL shares it with every other context in the process.
struct reel_offscreen {
    EGLDisplay display;
    EGLContext context;
};

static bool start_display(EGLDisplay display) {
    return display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL) &&
           epoxy_has_egl_extension(display, "EGL_KHR_surfaceless_context");
}

static EGLDisplay open_display(void) {
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        EGLDisplay display =
            eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
        if (start_display(display))
            return display;
    }
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
        EGLDeviceEXT devices[8];
        EGLint count = 0;
        eglQueryDevicesEXT(sizeof devices / sizeof devices[0], devices, &count);
        for (int i = 0; i < count; i++) {
            EGLDisplay display =
                eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
            if (start_display(display))
                return display;
        }
    }
    return EGL_NO_DISPLAY;
}

static EGLContext create_context(EGLDisplay display, bool es) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    const EGLint es_version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    const EGLint desktop_version[] = {EGL_CONTEXT_MAJOR_VERSION,
                                      3,
                                      EGL_CONTEXT_MINOR_VERSION,
                                      3,
                                      EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                      EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted, &config, 1, &count) || count == 0)
        return EGL_NO_CONTEXT;
    return eglCreateContext(display, config, EGL_NO_CONTEXT, es ? es_version : desktop_version);
}

static bool start_context(reel_offscreen *offscreen, reel_gl_api api, reel_error *error) {
    if (!epoxy_has_egl())
        return reel_fail(error, "cannot draw without a display: EGL is missing (" INSTALL_HINT ")");
    offscreen->display = open_display();
    if (offscreen->display == EGL_NO_DISPLAY)
        return reel_fail(error,
                         "cannot draw without a display: no EGL driver can (" INSTALL_HINT ")");
    if (api != REEL_GL_API_ES)
        offscreen->context = create_context(offscreen->display, false);
    if (api != REEL_GL_API_DESKTOP && offscreen->context == EGL_NO_CONTEXT)
        offscreen->context = create_context(offscreen->display, true);
    if (offscreen->context != EGL_NO_CONTEXT &&
        eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context))
        return true;
    return reel_fail(error, "cannot draw: the EGL driver gives no %s context (EGL error 0x%04x)",
                     api == REEL_GL_API_ES        ? "OpenGL ES 3.0"
                     : api == REEL_GL_API_DESKTOP ? "OpenGL 3.3"
                                                  : "OpenGL 3.3 or OpenGL ES 3.0",
                     eglGetError());
}

reel_offscreen *reel_offscreen_create(reel_gl_api api, reel_error *error) {
    reel_offscreen *offscreen = calloc(1, sizeof *offscreen);
    if (!offscreen) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    if (start_context(offscreen, api, error))
        return offscreen;
    reel_offscreen_destroy(offscreen);
    return NULL;
}

void reel_offscreen_destroy(reel_offscreen *offscreen) {
    if (!offscreen)
        return;
    if (offscreen->context != EGL_NO_CONTEXT) {
        if (eglGetCurrentContext() == offscreen->context)
            eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(offscreen->display, offscreen->context);
    }
    free(offscreen);
}
