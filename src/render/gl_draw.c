// The one place that makes draw calls.
#include "gl.h"

void gl_draw(gl_device *device, const gl_call *call) {
    (void)device;
    int instances = call->instances > 0 ? call->instances : 1;
    if (call->index_type)
        glDrawElementsInstanced(call->mode, call->count, call->index_type, NULL, instances);
    else
        glDrawArraysInstanced(call->mode, 0, call->count, instances);
}
