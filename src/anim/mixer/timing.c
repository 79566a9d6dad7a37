// How time passes down through a motion, and the events and the travel that it meets on the way.
#include "mixer.h"

enum {
    // An advance that spans more loops than this reports only these.
    MOST_LAPS = 4
};

static double warp_share(const anim_motion *motion, double share) {
    reel_vec2 from = {0, 0};
    for (int i = 0; i <= motion->warp_count; i++) {
        reel_vec2 to = i < motion->warp_count ? motion->warp[i] : (reel_vec2){1, 1};
        if (share <= to.x && to.x > from.x)
            return from.y + ((double)to.y - from.y) * (share - from.x) / ((double)to.x - from.x);
        from = to;
    }
    return 1;
}

double anim_inner_time(const anim_motion *motion, double time) {
    if (motion->warp_count > 0 && motion->length > 0)
        time = warp_share(motion, time / motion->length) * motion->length;
    return motion->from + (motion->reverse ? motion->length - time : time);
}

double anim_point_time(const reel_mixer *mixer, const anim_motion *motion, const anim_point *point,
                       double inner_time) {
    double share = motion->inner_length > 0 ? inner_time / motion->inner_length : 0;
    return (share + point->lead) * anim_motion_at(mixer, point->link.motion)->length;
}

double anim_wrap_time(double time, double length, bool once) {
    if (!(length > 0) || !isfinite(time))
        return 0;
    if (time >= 0 && time < length)
        return time;
    if (once)
        return time < 0 ? 0 : length;
    return fmod(time, length) + (time < 0 ? length : 0);
}

// The cycle of a blend takes the weighted mean of the seconds that its points in step take.
static double blend_rate(const reel_mix *mix, const anim_motion *motion) {
    anim_shares shares = anim_space_shares(motion, mix->values);
    double seconds = 0, total = 0;
    for (int i = 0; i < shares.count; i++) {
        const anim_link *link = &motion->points[shares.points[i]].link;
        double length = anim_motion_at(mix->mixer, link->motion)->length;
        if (link->clock >= 0 || length == 0)
            continue;
        double rate = fabs(mix_motion_rate(mix, link->motion));
        if (rate == 0)
            return 0;
        seconds += shares.weights[i] * length / rate;
        total += shares.weights[i];
    }
    return seconds > 0 ? motion->inner_length * total / seconds : 1;
}

double mix_motion_rate(const reel_mix *mix, int index) {
    if (index < mix->mixer->rig->model->clip_count)
        return 1;
    const anim_motion *motion = anim_motion_at(mix->mixer, index);
    double rate =
        motion->source >= 0 ? mix_motion_rate(mix, motion->source) : blend_rate(mix, motion);
    rate *= motion->speed * (motion->speed_by < 0 ? 1.0 : mix->values[motion->speed_by]);
    return fmin(fmax(rate, -1e6), 1e6);
}

// A stretch of one motion's time, which may run backwards and past its ends.
typedef struct sweep {
    reel_mix *mix;
    // The clocks of its parts, as they were before this advance.
    const float *clocks;
    double from, to;
    // What those clocks go on by; 0 in all but the first lap.
    double seconds;
    float carries;
    reel_root_motion root;
    bool tells;
    // Whether it comes to a stop at `to`, which then counts as passed.
    bool stops;
} sweep;

static void sweep_laps(sweep span, int index);

static void tell_events(const sweep *span, const anim_motion *motion) {
    if (!span->tells || span->from == span->to)
        return;
    reel_mix *mix = span->mix;
    double sign = span->to < span->from ? -1 : 1;
    for (int i = 0; i < motion->event_count && mix->event_count < REEL_MAX_CLIP_EVENTS; i++) {
        double time = motion->events[i].time;
        // The end of a loop is the start of the next, so an event there is told as it is reached.
        bool is_at_end = time == (sign < 0 ? motion->from : motion->from + motion->length);
        bool is_reached = time == span->to && (span->stops || is_at_end);
        if (sign * time >= sign * span->from && (sign * time < sign * span->to || is_reached))
            mix->events[mix->event_count++] = motion->events[i].name;
    }
}

static void add_travel(const sweep *span, const anim_motion *clip) {
    anim_path_key from = anim_path_at(clip, span->from), to = anim_path_at(clip, span->to);
    reel_vec3 offset = {to.x - from.x, 0, to.z - from.z};
    if (from.yaw != 0)
        offset = reel_quat_rotate(reel_quat_euler(-from.yaw, 0, 0), offset);
    reel_travel *travel = &span->mix->travel;
    travel->offset = reel_vec3_add_scaled(travel->offset, offset, span->carries);
    travel->yaw += (to.yaw - from.yaw) * span->carries;
}

// Where a part's clock will be, before it is wrapped.
static double clock_after(const reel_mix *mix, const anim_link *link, float clock, double seconds) {
    const anim_motion *motion = anim_motion_at(mix->mixer, link->motion);
    double time = clock + seconds * mix_motion_rate(mix, link->motion);
    return motion->once ? anim_wrap_time(time, motion->length, true) : time;
}

static void sweep_part(sweep span, const anim_link *link) {
    if (link->clock >= 0) {
        span.from = span.clocks[link->clock];
        span.to = (float)clock_after(span.mix, link, span.clocks[link->clock], span.seconds);
        span.stops = false;
    }
    span.clocks += link->first_clock;
    sweep_laps(span, link->motion);
}

// A blend's own events mark its cycle, so they rest while an idle is the strongest point.
static void sweep_points(const sweep *span, const anim_motion *motion) {
    anim_shares shares = anim_space_shares(motion, span->mix->values);
    int strongest = 0;
    for (int i = 1; i < shares.count; i++)
        strongest = shares.weights[i] > shares.weights[strongest] ? i : strongest;
    if (motion->points[shares.points[strongest]].link.clock < 0)
        tell_events(span, motion);
    for (int i = 0; i < shares.count; i++) {
        const anim_point *point = &motion->points[shares.points[i]];
        sweep part = *span;
        part.from = anim_point_time(span->mix->mixer, motion, point, span->from);
        part.to = anim_point_time(span->mix->mixer, motion, point, span->to);
        part.carries *= shares.weights[i];
        part.tells &= i == strongest;
        sweep_part(part, &point->link);
    }
}

// The stretch lies within the motion's length.
static void sweep_within(sweep span, const anim_motion *motion) {
    span.root = span.root ? span.root : motion->root;
    if (motion->clip >= 0) {
        if (span.root == REEL_ROOT_MOTION_MOVE && span.carries > 0)
            add_travel(&span, motion);
        return;
    }
    span.from = anim_inner_time(motion, span.from);
    span.to = anim_inner_time(motion, span.to);
    if (motion->source >= 0) {
        tell_events(&span, motion);
        sweep_laps(span, motion->source);
    } else {
        sweep_points(&span, motion);
    }
    span.carries = 0;
    for (int i = 0; span.tells && i < motion->layer_count; i++)
        if (anim_layer_weight(span.mix, &motion->layers[i]) > 0)
            sweep_part(span, &motion->layers[i].link);
}

static void sweep_laps(sweep span, int index) {
    const anim_motion *motion = anim_motion_at(span.mix->mixer, index);
    double length = motion->length, from = span.from, to = span.to;
    if (from == to || !(length > 0)) {
        span.from = span.to = anim_wrap_time(from, length, true);
        sweep_within(span, motion);
        return;
    }
    double sign = to < from ? -1 : 1;
    double start = (sign < 0 ? ceil(from / length) - 1 : floor(from / length)) * length;
    bool stops = span.stops;
    for (int lap = 0; lap < MOST_LAPS; lap++) {
        span.from = fmin(fmax(from - start, 0), length);
        span.to = fmin(fmax(to - start, 0), length);
        bool is_last = span.to == to - start;
        span.stops = stops && is_last;
        sweep_within(span, motion);
        if (is_last)
            return;
        span.seconds = 0;
        start += sign * length;
    }
}

static void wind_clocks(const reel_mix *mix, int index, float *clocks, double seconds);

static void wind_part(const reel_mix *mix, const anim_link *link, float *clocks, double seconds) {
    const anim_motion *motion = anim_motion_at(mix->mixer, link->motion);
    if (link->clock >= 0) {
        float time = (float)clock_after(mix, link, clocks[link->clock], seconds);
        clocks[link->clock] = (float)anim_wrap_time(time, motion->length, motion->once);
    }
    wind_clocks(mix, link->motion, clocks + link->first_clock, seconds);
}

static void wind_clocks(const reel_mix *mix, int index, float *clocks, double seconds) {
    const anim_motion *motion = anim_motion_at(mix->mixer, index);
    if (motion->clock_count == 0)
        return;
    if (motion->source >= 0)
        wind_clocks(mix, motion->source, clocks, seconds);
    for (int i = 0; i < motion->point_count; i++)
        wind_part(mix, &motion->points[i].link, clocks, seconds);
    for (int i = 0; i < motion->layer_count; i++)
        wind_part(mix, &motion->layers[i].link, clocks, seconds);
}

void mix_sweep(reel_mix *mix, anim_playing *playing, double change, double seconds, bool tells,
               float carries) {
    const anim_motion *motion = anim_motion_at(mix->mixer, playing->motion);
    double to = playing->time + change;
    double wrapped = anim_wrap_time(to, motion->length, playing->once);
    if (motion->clip < 0 || playing->root == REEL_ROOT_MOTION_MOVE) {
        bool stops = playing->once && (to >= motion->length || to <= 0);
        sweep_laps((sweep){mix, playing->clocks, playing->time, playing->once ? wrapped : to,
                           seconds, carries, playing->root, tells, stops},
                   playing->motion);
        wind_clocks(mix, playing->motion, playing->clocks, seconds);
    }
    playing->time = wrapped;
}
