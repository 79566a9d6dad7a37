// The one place that makes draw calls.
#include "probe/probe.h"

void gl_draw_plainly(const gl_call *call) {
    int instances = call->instances > 0 ? call->instances : 1;
    if (call->index_type)
        glDrawElementsInstanced(call->mode, call->count, call->index_type, NULL, instances);
    else
        glDrawArraysInstanced(call->mode, 0, call->count, instances);
}

void gl_draw(gl_device *device, const gl_call *call) {
    if (!probe_draw(device->probe, call))
        gl_draw_plainly(call);
}
