// Turns a clip's tracks into strips.
#include <stdlib.h>
#include <string.h>

#include <reel/memory.h>

#include "curve.h"
#include "rig.h"

// How far back a strip looks for another with the same times.
enum {
    SHARING_REACH = 8
};

// A curve, and the place in a pose that it fills.
typedef struct lane_curve {
    anim_curve curve;
    int row, lane;
    bool constant;
} lane_curve;

typedef struct time_list {
    float *times;
    int count, capacity;
} time_list;

typedef struct clip_builder {
    reel_rig *rig;
    anim_clip *clip;
    lane_curve *curves;
    int curve_count, curve_capacity;
    time_list merged, spare;
    reel_error *error;
} clip_builder;

static lane_curve place_curve(const reel_rig *rig, const reel_track *track, int component) {
    if (track->target == REEL_TRACK_TARGET_WEIGHTS) {
        int weight = rig->model->nodes[track->node].first_weight + component;
        return (lane_curve){.curve = {track, component, 1},
                            .row = rig->block_count * BLOCK_ROWS + weight / ROW_LANES,
                            .lane = weight % ROW_LANES};
    }
    static const int rows[] = {[REEL_TRACK_TARGET_POSITION] = ROW_POSITION,
                               [REEL_TRACK_TARGET_ROTATION] = ROW_ROTATION,
                               [REEL_TRACK_TARGET_SCALE] = ROW_SCALE};
    return (lane_curve){.curve = {track, 0, track->width},
                        .row = track->node / ROW_LANES * BLOCK_ROWS + rows[track->target],
                        .lane = track->node % ROW_LANES};
}

static bool list_curves(clip_builder *builder, const reel_clip *source) {
    for (int i = 0; i < source->track_count; i++) {
        const reel_track *track = &source->tracks[i];
        int count = track->target == REEL_TRACK_TARGET_WEIGHTS ? track->width : 1;
        if (!REEL_RESERVE(NULL, builder->curves, builder->curve_capacity,
                          builder->curve_count + count))
            return reel_fail(builder->error, "out of memory");
        for (int component = 0; component < count; component++) {
            lane_curve placed = place_curve(builder->rig, track, component);
            placed.constant = anim_curve_is_constant(&placed.curve);
            builder->curves[builder->curve_count++] = placed;
        }
    }
    return true;
}

static int compare_places(const void *left, const void *right) {
    const lane_curve *a = left;
    const lane_curve *b = right;
    if (a->row != b->row)
        return a->row - b->row;
    if (a->lane != b->lane)
        return a->lane - b->lane;
    return (a->curve.track > b->curve.track) - (a->curve.track < b->curve.track);
}

// Constant curves make strips of their own, with one key.
static int strip_kind(const lane_curve *curve) {
    return curve->constant ? -1 : (int)curve->curve.track->interpolation;
}

static int compare_strips(const void *left, const void *right) {
    const lane_curve *a = left;
    const lane_curve *b = right;
    if (a->row == b->row && strip_kind(a) != strip_kind(b))
        return strip_kind(a) - strip_kind(b);
    return compare_places(a, b);
}

static anim_curve_point constant_value(const lane_curve *curve) {
    reel_track stepped = *curve->curve.track;
    if (stepped.interpolation == REEL_INTERPOLATION_CUBIC)
        stepped.values += stepped.width * SPLINE_VALUE;
    stepped.interpolation = REEL_INTERPOLATION_STEP;
    stepped.key_count = 1;
    anim_curve only_key = {&stepped, curve->curve.first_component, curve->curve.width};
    return anim_curve_leaving(&only_key, 0);
}

static bool stays_at_rest(const reel_rig *rig, const lane_curve *curve) {
    if (!curve->constant)
        return false;
    anim_curve_point point = constant_value(curve);
    for (int i = 0; i < curve->curve.width; i++)
        if (point.value[i] != rig->rest[curve->row + i].lanes[curve->lane])
            return false;
    return true;
}

// Drops the curves that change nothing or that a later track overrules, and groups the others.
static void group_curves(clip_builder *builder) {
    lane_curve *curves = builder->curves;
    qsort(curves, builder->curve_count, sizeof *curves, compare_places);
    int kept = 0;
    for (int i = 0; i < builder->curve_count; i++) {
        bool overruled = i + 1 < builder->curve_count && curves[i + 1].row == curves[i].row &&
                         curves[i + 1].lane == curves[i].lane;
        if (!overruled && !stays_at_rest(builder->rig, &curves[i]))
            curves[kept++] = curves[i];
    }
    builder->curve_count = kept;
    qsort(curves, kept, sizeof *curves, compare_strips);
}

// Adds a track's times to `merged`. A time that a track repeats stays repeated.
static bool merge_times(clip_builder *builder, const float *times, int count) {
    time_list known = builder->merged;
    time_list *result = &builder->spare;
    if (!REEL_RESERVE(NULL, result->times, result->capacity, known.count + count))
        return reel_fail(builder->error, "out of memory");
    result->count = 0;
    for (int old = 0, added = 0; old < known.count || added < count;) {
        bool take_old = old < known.count && (added == count || known.times[old] <= times[added]);
        bool take_added =
            added < count && (old == known.count || !(known.times[old] < times[added]));
        result->times[result->count++] = take_old ? known.times[old] : times[added];
        old += take_old;
        added += take_added;
    }
    builder->merged = *result;
    builder->spare = known;
    return true;
}

static const float *store_times(clip_builder *builder) {
    const anim_clip *clip = builder->clip;
    const time_list *merged = &builder->merged;
    size_t size = merged->count * sizeof(float);
    for (int back = 1; back <= SHARING_REACH && back <= clip->strip_count; back++) {
        const anim_strip *other = &clip->strips[clip->strip_count - back];
        if (other->key_count == merged->count && memcmp(other->times, merged->times, size) == 0)
            return other->times;
    }
    float *times = anim_rig_alloc(builder->rig, merged->count, sizeof(float), builder->error);
    return times ? memcpy(times, merged->times, size) : NULL;
}

static int rows_per_key(const anim_strip *strip) {
    return strip->width * (strip->interpolation == REEL_INTERPOLATION_CUBIC ? SPLINE_PARTS : 1);
}

static void write_lane(anim_row *rows, int lane, const float *values, int width) {
    for (int i = 0; i < width; i++)
        rows[i].lanes[lane] = values[i];
}

static void write_key(const anim_strip *strip, int key, const lane_curve *curve, anim_row *rows) {
    float time = strip->times[key];
    bool before_jump = key + 1 < strip->key_count && strip->times[key + 1] == time;
    anim_curve_point point = curve->constant ? constant_value(curve)
                             : before_jump   ? anim_curve_arriving(&curve->curve, time)
                                             : anim_curve_leaving(&curve->curve, time);
    int width = strip->width;
    if (strip->interpolation != REEL_INTERPOLATION_CUBIC) {
        write_lane(rows, curve->lane, point.value, width);
        return;
    }
    anim_curve_point arriving = anim_curve_arriving(&curve->curve, time);
    write_lane(rows + SPLINE_IN * width, curve->lane, arriving.slope, width);
    write_lane(rows + SPLINE_VALUE * width, curve->lane, point.value, width);
    write_lane(rows + SPLINE_OUT * width, curve->lane, point.slope, width);
}

static bool write_keys(clip_builder *builder, anim_strip *strip, const lane_curve *curves,
                       int count) {
    size_t stride = rows_per_key(strip);
    anim_row *tracked = anim_rig_alloc(builder->rig, 1 + strip->key_count * stride,
                                       sizeof(anim_row), builder->error);
    if (!tracked)
        return false;
    anim_row *keys = tracked + 1;
    for (int i = 0; i < count; i++)
        memset(&tracked->lanes[curves[i].lane], 0xff, sizeof(float));
    for (int key = 0; key < strip->key_count; key++)
        for (int i = 0; i < count; i++)
            write_key(strip, key, &curves[i], keys + key * stride);
    strip->tracked = tracked;
    strip->keys = keys;
    return true;
}

static bool add_strip(clip_builder *builder, const lane_curve *curves, int count) {
    builder->merged.count = 0;
    for (int i = 0; i < (curves->constant ? 1 : count); i++) {
        const reel_track *track = curves[i].curve.track;
        if (!merge_times(builder, track->times, curves->constant ? 1 : track->key_count))
            return false;
    }
    anim_strip strip = {
        .first_row = curves->row,
        .width = curves->curve.width,
        .interpolation =
            curves->constant ? REEL_INTERPOLATION_STEP : curves->curve.track->interpolation,
        .key_count = builder->merged.count,
        .fills_rows = count == ROW_LANES,
        .times = store_times(builder),
    };
    if (!strip.times || !write_keys(builder, &strip, curves, count))
        return false;
    float length = strip.times[strip.key_count - 1] - strip.times[0];
    strip.keys_per_second = length > 0 ? (float)(strip.key_count - 1) / length : 0;
    builder->clip->strips[builder->clip->strip_count++] = strip;
    return true;
}

// Where the strip that starts with curve `first` ends.
static int strip_end(const clip_builder *builder, int first) {
    const lane_curve *curves = builder->curves;
    int end = first + 1;
    while (end < builder->curve_count && curves[end].row == curves[first].row &&
           strip_kind(&curves[end]) == strip_kind(&curves[first]))
        end++;
    return end;
}

static bool add_strips(clip_builder *builder) {
    if (builder->curve_count == 0)
        return true;
    group_curves(builder);
    int count = 0;
    for (int first = 0; first < builder->curve_count; first = strip_end(builder, first))
        count++;
    builder->clip->strips = anim_rig_alloc(builder->rig, count, sizeof(anim_strip), builder->error);
    if (!builder->clip->strips)
        return false;
    for (int first = 0; first < builder->curve_count; first = strip_end(builder, first))
        if (!add_strip(builder, &builder->curves[first], strip_end(builder, first) - first))
            return false;
    return true;
}

bool anim_prepare_clip(reel_rig *rig, const reel_clip *source, anim_clip *clip, reel_error *error) {
    clip_builder builder = {.rig = rig, .clip = clip, .error = error};
    bool prepared = list_curves(&builder, source) && add_strips(&builder);
    free(builder.curves);
    free(builder.merged.times);
    free(builder.spare.times);
    return prepared;
}
