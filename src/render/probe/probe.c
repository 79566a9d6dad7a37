// A frame under the probe: its calls, counted and timed.
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/internal.h"
#include "base/system.h"

static const char *const kinds[] = {[GL_ROLE_MESH] = "mesh",
                                    [GL_ROLE_SHADOW] = "shadow",
                                    [GL_ROLE_BACKDROP] = "sky",
                                    [GL_ROLE_FILTER] = "filter",
                                    [GL_ROLE_FLAT] = "2D"};

void probe_init(gl_probe *probe, gl_device *device) {
    *probe = (gl_probe){.device = device, .costs.gpu_seconds = -1};
    device->probe = probe;
}

void probe_free(gl_probe *probe) {
    gl_destroy(probe->device, GL_KIND_PROGRAM, &probe->viewer);
    gl_destroy(probe->device, GL_KIND_VERTEX_ARRAY, &probe->no_vertices);
    glDeleteQueries(2 * PROBE_TIMERS, probe->timers[0]);
    glDeleteQueries(REEL_COUNT(probe->queries), probe->queries);
    for (int i = 0; i < probe->entry_count; i++)
        free(probe->entries[i].features);
    free(probe->entries);
    free(probe->calls);
    reel_bytes_free(&probe->features);
    reel_bytes_free(&probe->uniforms);
    reel_bytes_free(&probe->joints);
    probe->device->probe = NULL;
}

static void start_timing(gl_probe *probe) {
    GLuint *timers = probe->timers[probe->timed_frames++ % PROBE_TIMERS];
    GLuint is_ready = GL_FALSE;
    if (timers[0])
        glGetQueryObjectuiv(timers[1], GL_QUERY_RESULT_AVAILABLE, &is_ready);
    else
        glGenQueries(2, timers);
    if (is_ready) {
        GLuint64 start = 0, end = 0;
        glGetQueryObjectui64v(timers[0], GL_QUERY_RESULT, &start);
        glGetQueryObjectui64v(timers[1], GL_QUERY_RESULT, &end);
        probe->costs.gpu_seconds = end > start ? (double)(end - start) * 1e-9 : 0;
    }
    glQueryCounter(timers[0], GL_TIMESTAMP);
    probe->is_timing = true;
}

static bool leaves_things_out(const reel_render_probe *wanted) {
    return wanted->experiments.no_draws || wanted->experiments.one_pixel ||
           (wanted->chosen > 0 && wanted->stops);
}

bool probe_start_frame(gl_probe *probe, const reel_render_probe *wanted) {
    reel_render_probe before = probe->wanted;
    probe->wanted = wanted ? *wanted : (reel_render_probe){0};
    probe->is_watching = true;
    probe->has_details = false;
    probe->call_count = probe->wanted.captures ? 0 : probe->call_count;
    probe->made_rank = 0;
    probe->zone = NULL;
    probe->outer_zones = reel_profiler_depth(probe->wanted.profiler);
    probe->costs = (reel_render_costs){.gpu_seconds = wanted ? probe->costs.gpu_seconds : -1,
                                       .texture_bytes = probe->costs.texture_bytes};
    if (before.experiments.tiny_textures || probe->wanted.experiments.tiny_textures)
        probe_shrink_textures(probe, probe->wanted.experiments.tiny_textures);
    if (wanted && !probe->device->es)
        start_timing(probe);
    // A call keeps its number only if every frame of a capture draws everything afresh.
    return probe->wanted.captures || probe->wanted.chosen > 0 ||
           (leaves_things_out(&before) && !leaves_things_out(&probe->wanted));
}

void probe_stop_watching(gl_probe *probe) {
    if (!probe)
        return;
    if (probe->is_watching)
        reel_profiler_leave(probe->wanted.profiler, probe->outer_zones);
    if (probe->is_timing)
        glQueryCounter(probe->timers[(probe->timed_frames - 1) % PROBE_TIMERS][1], GL_TIMESTAMP);
    probe->is_watching = probe->is_timing = false;
}

float probe_ground(const gl_probe *probe) {
    return probe && probe->is_watching && probe->wanted.experiments.overdraw ? 1 : 0;
}

static int64_t triangles_of(const gl_call *call) {
    int each = call->mode == GL_TRIANGLES                           ? call->count / 3
               : call->mode == GL_TRIANGLE_STRIP && call->count > 2 ? call->count - 2
                                                                    : 0;
    return (int64_t)each * (call->instances > 0 ? call->instances : 1);
}

static double finish_and_look_at_clock(void) {
    glFinish();
    return system_seconds();
}

// A software rasteriser's own timers leave out the work on vertices.
static void measure(gl_probe *probe, const gl_call *call, reel_draw_call *record) {
    bool has_queries = !probe->device->es, has_timer = has_queries && !probe->device->software;
    if (has_queries && !probe->queries[0])
        glGenQueries(REEL_COUNT(probe->queries), probe->queries);
    double start = finish_and_look_at_clock();
    if (has_queries)
        glBeginQuery(GL_SAMPLES_PASSED, probe->queries[0]);
    if (has_timer)
        glBeginQuery(GL_TIME_ELAPSED, probe->queries[1]);
    probe_experiment(probe, call);
    if (has_timer)
        glEndQuery(GL_TIME_ELAPSED);
    if (has_queries)
        glEndQuery(GL_SAMPLES_PASSED);
    record->seconds = finish_and_look_at_clock() - start;
    GLuint result = 0;
    if (has_timer) {
        glGetQueryObjectuiv(probe->queries[1], GL_QUERY_RESULT, &result);
        record->seconds = result * 1e-9;
    }
    if (has_queries) {
        GLint samples = 0;
        glGetIntegerv(GL_SAMPLES, &samples);
        glGetQueryObjectuiv(probe->queries[0], GL_QUERY_RESULT, &result);
        record->pixels = result / (samples > 1 ? (GLuint)samples : 1);
    }
}

static void capture(gl_probe *probe, const gl_call *call) {
    reel_draw_call record = {kinds[call->role],
                             call->model,
                             .instances = call->instances > 0 ? call->instances : 1,
                             .count = call->count,
                             .triangles = triangles_of(call),
                             .pixels = -1};
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    const probe_entry *shader = probe_find(probe, GL_KIND_PROGRAM, (GLuint)program);
    snprintf(record.shader, sizeof record.shader, "%s", shader ? shader->label : "");
    snprintf(record.mesh, sizeof record.mesh, "%s", call->name ? call->name : "");
    snprintf(record.material, sizeof record.material, "%s", call->material ? call->material : "");
    measure(probe, call, &record);
    if (REEL_RESERVE(NULL, probe->calls, probe->call_capacity, probe->call_count + 1))
        probe->calls[probe->call_count++] = record;
}

bool probe_draw(gl_probe *probe, const gl_call *call) {
    if (!probe || !probe->is_watching)
        return false;
    const reel_render_probe *wanted = &probe->wanted;
    if (probe->zone != kinds[call->role]) {
        probe->zone = kinds[call->role];
        reel_profiler_leave(wanted->profiler, probe->outer_zones);
        reel_profiler_enter(wanted->profiler, probe->zone);
    }
    int number = ++probe->costs.drawn.draw_calls;
    probe->costs.drawn.triangles += triangles_of(call);
    if (wanted->stops && wanted->chosen > 0 && number > wanted->chosen &&
        call->role != GL_ROLE_FILTER)
        return true;
    if (number == wanted->chosen)
        probe_describe(probe, call);
    if (wanted->captures)
        capture(probe, call);
    else
        probe_experiment(probe, call);
    if (number == wanted->chosen && wanted->marks && call->role != GL_ROLE_FILTER &&
        call->role != GL_ROLE_SHADOW)
        probe_mark(call);
    return true;
}

bool probe_next_message(gl_probe *probe, reel_error *message) {
    if (!probe->hears_messages) {
        if (!epoxy_has_gl_extension("GL_KHR_debug"))
            return false;
        glEnable(GL_DEBUG_OUTPUT);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0, NULL,
                              GL_FALSE);
        probe->hears_messages = true;
    }
    // A message that did not fit would stay in the way, and drivers allow up to 4096 bytes.
    char text[4096];
    GLenum type = 0;
    if (!glGetDebugMessageLog(1, sizeof text, NULL, &type, NULL, NULL, NULL, text))
        return false;
    reel_fail(message, "OpenGL %s: %.2000s", type == GL_DEBUG_TYPE_ERROR ? "error" : "warning",
              text);
    return true;
}
