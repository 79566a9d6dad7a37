/// Easing curves, and timers and tweens for games in C. Lua's are `reel.after`, `reel.every` and
/// `reel.tween`. All run on game time, and stop when the level changes.
#ifndef REEL_TWEEN_H
#define REEL_TWEEN_H

#include <reel/game.h>

/// How a change speeds up and slows down.
typedef enum reel_easing {
    /// Starts and ends gently.
    REEL_EASING_SMOOTH,
    /// Keeps one speed.
    REEL_EASING_LINEAR,
    /// Starts slowly, as a square does.
    REEL_EASING_IN_QUAD,
    /// Ends slowly, as a square does.
    REEL_EASING_OUT_QUAD,
    /// Starts and ends slowly, as a square does.
    REEL_EASING_IN_OUT_QUAD,
    /// Starts slowly, as a cube does.
    REEL_EASING_IN_CUBIC,
    /// Ends slowly, as a cube does.
    REEL_EASING_OUT_CUBIC,
    /// Starts and ends slowly, as a cube does.
    REEL_EASING_IN_OUT_CUBIC,
    /// Starts slowly, as a sine does.
    REEL_EASING_IN_SINE,
    /// Ends slowly, as a sine does.
    REEL_EASING_OUT_SINE,
    /// Starts and ends slowly, as a sine does.
    REEL_EASING_IN_OUT_SINE,
    /// Draws back before it starts.
    REEL_EASING_IN_BACK,
    /// Overshoots before it ends.
    REEL_EASING_OUT_BACK,
    /// Draws back, then overshoots.
    REEL_EASING_IN_OUT_BACK,
    /// Winds up like a spring.
    REEL_EASING_IN_ELASTIC,
    /// Settles like a spring.
    REEL_EASING_OUT_ELASTIC,
    /// Winds up and settles like a spring.
    REEL_EASING_IN_OUT_ELASTIC,
    /// Bounces ever higher.
    REEL_EASING_IN_BOUNCE,
    /// Bounces like a dropped ball.
    REEL_EASING_OUT_BOUNCE,
    /// Bounces at both ends.
    REEL_EASING_IN_OUT_BOUNCE,
} reel_easing;

/// How far a change has got, from 0 to 1, after this part of its time. `time` is kept between 0
/// and 1.
double reel_easing_at(reel_easing easing, double time);

/// What a tween changes.
typedef enum reel_tween_target {
    /// The float at `value`.
    REEL_TWEEN_TARGET_VALUE,
    /// The entity's position.
    REEL_TWEEN_TARGET_POSITION,
    /// The entity's rotation.
    REEL_TWEEN_TARGET_ROTATION,
    /// The entity's scale.
    REEL_TWEEN_TARGET_SCALE,
    /// The entity's colour.
    REEL_TWEEN_TARGET_COLOR,
} reel_tween_target;

/// Called when a timer is due or a tween ends, with the game's state and the def's entity.
typedef void (*reel_timer_callback)(reel_world *world, void *state, reel_entity entity);

/// A timer. @c_only
typedef struct reel_timer_def {
    /// The wait. @range 0..1000000000 @unit s
    float seconds;
    /// Whether it starts again each time. It is due at most once a tick.
    bool repeat;
    /// What to call.
    reel_timer_callback call;
    /// If this entity is removed, the timer stops.
    reel_entity entity;
} reel_timer_def;

/// A change over time, from the value that the target has now. @c_only
typedef struct reel_tween_def {
    /// What changes.
    reel_tween_target target;
    /// The entity that changes. If it is removed, the tween stops.
    reel_entity entity;
    /// The float that changes, which must be in the game's state or the arena. @c_only
    float *value;
    /// The components of the final value, as many as the target has.
    reel_vec4 to;
    /// How long it takes. @default 1 @range 0..1000000000 @unit s
    float seconds;
    /// The curve.
    reel_easing easing;
    /// What to call at the end, or NULL.
    reel_timer_callback done;
} reel_tween_def;

/// Starts a timer and returns its number. @c_only
uint64_t reel_start_timer(reel_world *world, const reel_timer_def *def);

/// Starts a tween, in place of any other on the same target, and returns its number. @c_only
uint64_t reel_start_tween(reel_world *world, const reel_tween_def *def);

/// Stops the timer or tween with this number, if it still runs. @c_only
void reel_cancel(reel_world *world, uint64_t number);

#endif
