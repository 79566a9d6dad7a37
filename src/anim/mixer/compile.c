// Makes a mixer from its def. Names become indices, and every mistake is found here.
#include <string.h>

#include "mixer.h"
#include "reel_fields.h"

enum {
    MOST_LISTED = 12,
    // Of parameters, of motions and of layers.
    MOST_NAMED = 1024
};

bool mixer_blame(reel_error *error, const char *place, const char *kind, const char *name) {
    if (place)
        return reel_fail_within(error, "%s", place);
    return is_named(name) && reel_fail_within(error, "%s '%s'", kind, name);
}

static void fail_for_motion(const reel_mixer *mixer, const char *name, reel_error *error) {
    int count = mixer->rig->model->clip_count + mixer->motion_count;
    reel_suggestion nearest = {.wanted = name};
    for (int i = 0; i < count; i++)
        reel_suggestion_offer(&nearest, anim_motion_at(mixer, i)->name);
    reel_bytes known = {0};
    for (int i = 0; i < count && i < MOST_LISTED && !nearest.hint[0]; i++)
        reel_bytes_print(&known, "%s%s", i ? ", " : "; it has ", anim_motion_at(mixer, i)->name);
    if (known.size && count > MOST_LISTED)
        reel_bytes_print(&known, " and more, which `reel inspect` lists");
    reel_fail(error, "the model has no clip%s '%s'%s", mixer->def.motion_count ? " or motion" : "",
              name, known.size ? (const char *)known.data : nearest.hint);
    reel_bytes_free(&known);
}

int mixer_find_motion(const reel_mixer *mixer, const char *name, reel_error *error) {
    name = name ? name : "";
    for (int i = 0; i < mixer->motion_count; i++)
        if (strcmp(mixer->motions[i].name, name) == 0)
            return mixer->rig->model->clip_count + i;
    int clip = reel_rig_find_clip(mixer->rig, name);
    if (clip >= 0 || !error)
        return clip;
    for (int i = mixer->motion_count; i < mixer->def.motion_count; i++) {
        if (mixer->def.motions[i].name && strcmp(mixer->def.motions[i].name, name) == 0 &&
            i > mixer->motion_count) {
            reel_fail(error, "motion '%s' must come before the motions that use it", name);
            return NO_INDEX;
        }
    }
    fail_for_motion(mixer, name, error);
    return NO_INDEX;
}

int mixer_find_parameter(const reel_mixer *mixer, const char *name, reel_error *error) {
    reel_suggestion nearest = {.wanted = name ? name : ""};
    for (int i = 0; i < mixer->def.parameter_count; i++)
        if (strcmp(mixer->def.parameters[i].name, nearest.wanted) == 0)
            return i;
    for (int i = 0; i < mixer->def.parameter_count; i++)
        reel_suggestion_offer(&nearest, mixer->def.parameters[i].name);
    reel_fail(error, "the mixer has no parameter '%s'%s", nearest.wanted, nearest.hint);
    return NO_INDEX;
}

bool mixer_optional_parameter(const reel_mixer *mixer, const char *name, int *index,
                              reel_error *error) {
    *index = is_named(name) ? mixer_find_parameter(mixer, name, error) : NO_INDEX;
    return *index >= 0 || !is_named(name);
}

static bool check_parameter(const reel_mixer *mixer, int index, reel_error *error) {
    reel_parameter_def def = mixer->def.parameters[index];
    if (!is_named(def.name))
        return reel_fail(error, "a parameter needs a name");
    if (mixer_find_parameter(mixer, def.name, NULL) != index)
        return reel_fail(error, "there is a parameter '%s' already", def.name);
    return reel_fields_resolve(&reel_parameter_def_fields, &def, error);
}

// Without a range of its own, a parameter spans its start and the points that it blends.
static reel_vec2 find_range(const reel_mixer *mixer, int parameter) {
    const reel_parameter_def *def = &mixer->def.parameters[parameter];
    if (def->range.x < def->range.y)
        return def->range;
    reel_vec2 range = {reel_min(def->value, 0), reel_max(def->value, 0)};
    bool blends = false;
    for (const anim_motion *motion = mixer->motions; motion < mixer->motions + mixer->motion_count;
         motion++) {
        for (int i = 0; i < motion->point_count; i++) {
            if (motion->x_by != parameter && motion->y_by != parameter)
                continue;
            float at = motion->x_by == parameter ? motion->points[i].at.x : motion->points[i].at.y;
            range = (reel_vec2){reel_min(range.x, at), reel_max(range.y, at)};
            blends = true;
        }
    }
    return blends && range.x < range.y ? range : (reel_vec2){range.x, reel_max(range.y, 1)};
}

// Makes a motion a part of another, and gives it the next clocks.
static void link_part(const reel_mixer *mixer, anim_motion *whole, anim_link *link, bool is_free) {
    const anim_motion *part = anim_motion_at(mixer, link->motion);
    link->clock = is_free && part->length > 0 ? whole->clock_count++ : NO_INDEX;
    link->first_clock = whole->clock_count;
    whole->clock_count += part->clock_count;
    whole->nesting = part->nesting < whole->nesting ? whole->nesting : part->nesting + 1;
    for (int node = 0; node < mixer->rig->model->node_count; node++)
        whole->activity[node] = reel_max(whole->activity[node], part->activity[node]);
}

static bool read_point(const reel_mixer *mixer, reel_blend_point_def def, anim_motion *motion,
                       float *step, reel_error *error) {
    anim_point *point = &motion->points[motion->point_count];
    if (!reel_fields_resolve(&reel_blend_point_def_fields, &def, error))
        return false;
    *point = (anim_point){{mixer_find_motion(mixer, def.motion, error)}, {def.x, def.y}};
    if (point->link.motion < 0)
        return false;
    if (def.y != 0 && motion->y_by < 0)
        return reel_fail(error, "'%s' has a y, but the motion has no y_by", def.motion);
    for (const anim_point *other = motion->points; other < point; other++)
        if (other->at.x == point->at.x && other->at.y == point->at.y)
            return reel_fail(error, "'%s' is at the same place as '%s'", def.motion,
                             anim_motion_at(mixer, other->link.motion)->name);
    bool has_phase = def.phase >= 0;
    *step = has_phase ? def.phase : anim_motion_at(mixer, point->link.motion)->step;
    *step = def.free || (motion->once && !has_phase) ? NO_STEP : *step;
    motion->point_count++;
    return true;
}

// The first point that steps sets the blend's time, and the others are shifted to match it.
static void put_in_step(const reel_mixer *mixer, const reel_motion_def *def, anim_motion *motion,
                        const float *steps) {
    bool has_found_steps = false;
    for (int i = motion->point_count - 1; i >= 0; i--) {
        motion->step = steps[i] >= 0 ? steps[i] : motion->step;
        has_found_steps |= steps[i] >= 0 && mixer->rig->is_humanoid;
    }
    for (int i = 0; i < motion->point_count; i++) {
        anim_point *point = &motion->points[i];
        link_part(mixer, motion, &point->link,
                  def->blend[i].free || (has_found_steps && steps[i] < 0));
        if (steps[i] >= 0)
            point->lead = (float)anim_wrap_time(steps[i] - motion->step, 1, false);
        if (point->link.clock < 0 && motion->inner_length == 0)
            motion->inner_length = anim_motion_at(mixer, point->link.motion)->length;
    }
    motion->first_clip = anim_motion_at(mixer, motion->points[0].link.motion)->first_clip;
}

static bool check_blend(reel_mixer *mixer, const reel_motion_def *def, anim_motion *motion,
                        reel_error *error) {
    if (is_named(def->clip))
        return reel_fail(error, "a motion has either a clip or a blend, not both");
    if (def->blend_count > MOST_POINTS)
        return reel_fail(error, "a blend has at most %d points", MOST_POINTS);
    if (!is_named(def->x_by))
        return reel_fail(error, "a blend needs x_by, the parameter that it follows");
    motion->points = mixer_alloc(mixer, def->blend_count, sizeof *motion->points, error);
    return motion->points && mixer_optional_parameter(mixer, def->x_by, &motion->x_by, error) &&
           mixer_optional_parameter(mixer, def->y_by, &motion->y_by, error);
}

static bool compile_source(reel_mixer *mixer, const reel_motion_def *def, anim_motion *motion,
                           reel_error *error) {
    anim_link link = {mixer_find_motion(mixer, is_named(def->clip) ? def->clip : def->name, error)};
    if (link.motion < 0)
        return false;
    link_part(mixer, motion, &link, false);
    const anim_motion *source = anim_motion_at(mixer, link.motion);
    motion->source = link.motion;
    motion->inner_length = source->length;
    motion->first_clip = source->first_clip;
    motion->step = source->step;
    motion->once |= source->once;
    return true;
}

static bool begin_motion(reel_mixer *mixer, const reel_motion_def *source, anim_motion *motion,
                         reel_error *error) {
    reel_motion_def def = *source;
    if (!reel_fields_resolve(&reel_motion_def_fields, &def, error))
        return false;
    if (!is_named(def.name))
        return reel_fail(error, "a motion needs a name");
    if (mixer_find_motion(mixer, def.name, NULL) >= mixer->rig->model->clip_count)
        return reel_fail(error, "there is a motion '%s' already", def.name);
    *motion = (anim_motion){.name = def.name,
                            .clip = NO_INDEX,
                            .source = NO_INDEX,
                            .speed = def.speed,
                            .from = def.from,
                            .reverse = def.reverse,
                            .once = def.once,
                            .root = def.root,
                            .step = NO_STEP,
                            .events = def.events,
                            .event_count = def.event_count,
                            .warp = source->warp,
                            .warp_count = def.warp_count};
    motion->activity = mixer_alloc(mixer, mixer->rig->model->node_count, sizeof(float), error);
    motion->layers = mixer_alloc(mixer, def.layer_count, sizeof *motion->layers, error);
    return motion->activity && motion->layers &&
           mixer_optional_parameter(mixer, def.speed_by, &motion->speed_by, error) &&
           (def.blend_count > 0 ? check_blend : compile_source)(mixer, &def, motion, error);
}

// A motion that cuts, bends or reverses a clip has its step somewhere else.
static bool find_own_step(const reel_mixer *mixer, anim_motion *motion, reel_error *error) {
    float times[STEP_SAMPLES];
    const anim_motion *inner = motion;
    for (int i = 0; i < STEP_SAMPLES; i++) {
        double time = (double)motion->length * i / STEP_SAMPLES;
        for (inner = motion; inner->source >= 0; inner = anim_motion_at(mixer, inner->source))
            time = anim_inner_time(inner, time);
        times[i] = (float)time;
    }
    if (inner->clip < 0) {
        motion->step = motion->reverse && motion->step > 0 ? 1 - motion->step : motion->step;
        return true;
    }
    reel_pose *pose = reel_pose_create(mixer->rig, NULL, error);
    if (pose)
        motion->step = anim_find_step(pose, inner->clip, times);
    reel_pose_destroy(pose);
    return pose != NULL;
}

static bool finish_motion(reel_mixer *mixer, const reel_motion_def *def, anim_motion *motion,
                          reel_error *error) {
    float to = def->to > 0 ? reel_min(def->to, motion->inner_length) : motion->inner_length;
    if (def->from > to)
        return reel_fail(error, "from is %g s, after the end at %g s", def->from, to);
    motion->length = to - def->from;
    for (int i = 1; i < def->warp_count; i++)
        if (def->warp[i].x <= def->warp[i - 1].x)
            return reel_fail(error, "the first numbers of the warp's pairs must rise");
    if (motion->nesting > MOST_NESTING)
        return reel_fail(error, "motions nest at most %d deep", MOST_NESTING);
    if (motion->clock_count > MOST_CLOCKS)
        return reel_fail(error, "a motion has at most %d layers and free points within it",
                         MOST_CLOCKS);
    return find_own_step(mixer, motion, error) && (motion->point_count == 0 || motion->y_by < 0 ||
                                                   mixer_triangulate(mixer, motion, error));
}

static bool check_event(const reel_clip_event_def *event, const anim_motion *motion,
                        reel_error *error) {
    if (!is_named(event->name))
        return reel_fail(error, "an event needs a name");
    return event->time <= motion->inner_length ||
           reel_fail(error, "event '%s' is at %g s, after the end at %g s", event->name,
                     event->time, motion->inner_length);
}

static bool compile_own_layers(reel_mixer *mixer, const reel_motion_def *def, anim_motion *motion,
                               reel_error *error) {
    for (; motion->layer_count < def->layer_count; motion->layer_count++) {
        const reel_layer_def *source = &def->layers[motion->layer_count];
        anim_layer *layer = &motion->layers[motion->layer_count];
        if (!mixer_compile_layer(mixer, source, layer, error))
            return mixer_blame(error, NULL, "motion", def->place ? NULL : def->name);
        if (layer->link.motion < 0 || layer->transition_count > 0) {
            reel_fail(error, "a layer of a motion needs a motion, and can have no transitions");
            return mixer_blame(error, source->place, "motion", def->name);
        }
        link_part(mixer, motion, &layer->link, true);
    }
    return true;
}

static bool compile_motion(reel_mixer *mixer, const reel_motion_def *def, anim_motion *motion,
                           reel_error *error) {
    if (!begin_motion(mixer, def, motion, error))
        return mixer_blame(error, def->place, "motion", def->name);
    float steps[MOST_POINTS] = {0};
    for (int i = 0; i < def->blend_count; i++)
        if (!read_point(mixer, def->blend[i], motion, &steps[i], error))
            return mixer_blame(error, def->blend[i].place, "motion", def->name);
    if (def->blend_count > 0)
        put_in_step(mixer, def, motion, steps);
    for (int i = 0; i < def->event_count; i++)
        if (!check_event(&def->events[i], motion, error))
            return mixer_blame(error, def->events[i].place, "motion", def->name);
    return compile_own_layers(mixer, def, motion, error) &&
           (finish_motion(mixer, def, motion, error) ||
            mixer_blame(error, def->place, "motion", def->name));
}

static bool compile_layers(reel_mixer *mixer, reel_error *error) {
    const reel_mixer_def *def = &mixer->def;
    reel_layer_def base = {.motion = def->start,
                           .transitions = def->transitions,
                           .transition_count = def->transition_count,
                           .place = def->place};
    for (; mixer->layer_count <= def->layer_count; mixer->layer_count++) {
        int index = mixer->layer_count;
        const reel_layer_def *source = index == 0 ? &base : &def->layers[index - 1];
        if (!mixer_compile_layer(mixer, source, &mixer->layers[index], error))
            return false;
        for (int i = 1; i < index && is_named(source->name); i++) {
            if (strcmp(mixer->layers[i].name, source->name) == 0) {
                reel_fail(error, "there is a layer '%s' already", source->name);
                return mixer_blame(error, source->place, "", NULL);
            }
        }
    }
    return true;
}

static bool compile(reel_mixer *mixer, reel_error *error) {
    const reel_mixer_def *def = &mixer->def;
    if (def->parameter_count > MOST_NAMED || def->motion_count > MOST_NAMED ||
        def->layer_count > MOST_NAMED) {
        reel_fail(error, "a mixer has at most %d each of parameters, motions and layers",
                  MOST_NAMED);
        return mixer_blame(error, def->place, "", NULL);
    }
    mixer->ranges = mixer_alloc(mixer, def->parameter_count, sizeof *mixer->ranges, error);
    mixer->motions = mixer_alloc(mixer, def->motion_count, sizeof *mixer->motions, error);
    mixer->layers = mixer_alloc(mixer, 1 + def->layer_count, sizeof *mixer->layers, error);
    if (!mixer->ranges || !mixer->motions || !mixer->layers)
        return false;
    for (int i = 0; i < def->parameter_count; i++)
        if (!check_parameter(mixer, i, error))
            return mixer_blame(error, def->parameters[i].place, "parameter",
                               def->parameters[i].name);
    for (; mixer->motion_count < def->motion_count; mixer->motion_count++)
        if (!compile_motion(mixer, &def->motions[mixer->motion_count],
                            &mixer->motions[mixer->motion_count], error))
            return false;
    for (int i = 0; i < def->parameter_count; i++)
        mixer->ranges[i] = find_range(mixer, i);
    return compile_layers(mixer, error);
}

reel_mixer *reel_mixer_create(const reel_rig *rig, const reel_mixer_def *def, reel_arena *arena,
                              reel_error *error) {
    reel_mixer *mixer = anim_alloc(arena, sizeof *mixer, error);
    if (!mixer)
        return NULL;
    *mixer = (reel_mixer){rig, arena};
    if (mixer_copy_def(mixer, def, error) && compile(mixer, error))
        return mixer;
    reel_mixer_destroy(mixer);
    return NULL;
}

const reel_mixer_def *reel_mixer_settings(const reel_mixer *mixer) {
    return &mixer->def;
}

reel_vec2 reel_mixer_range(const reel_mixer *mixer, int parameter) {
    return mixer->ranges[parameter];
}
