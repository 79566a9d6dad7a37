// Drivers: a route, a lane on it, a point to steer at and a speed.
#include <reel/driver.h>

#include <reel/hash.h>

// It steers at a point this far ahead, and as far again as it goes in the time.
#define AIM_DISTANCE 6.0f
#define AIM_TIME 0.42f
// How far ahead it minds others, and chooses a shortcut.
#define SIGHT 15.0f
#define SIGHT_TIME 1.4f
#define CHOICE_DISTANCE 120.0f
#define EDGE_ROOM 1.4f
#define PASSING_ROOM 0.9f
// Racers that are nearer than this along the road are side by side.
#define ALONGSIDE 5.5f
#define SWERVE_SPEED 7.0f
#define SCAN_STEP 5.0f
// The share of its brakes that it plans with.
#define BRAKE_MARGIN 0.75f
// It cannot brake for this long after a ramp.
#define FLIGHT_TIME 1.2f
// It lines up for a ramp this long before it, and lifts off past this drift.
#define RUN_UP_TIME 1.1f
#define WILD_DRIFT 0.25f
#define CRAWL 1.5f
#define TURNING_SPEED 7.0f
#define STUCK_TIME 0.8f
#define REVERSE_TIME 1.2f
#define MILESTONE 12.0f
#define HELPLESS_TIME 7.0f

enum {
    LANES = 9,
    MOST_NEIGHBOURS = 64,
};

typedef struct outlook {
    reel_driver *driver;
    const reel_vehicle *vehicle;
    const reel_race *race;
    const reel_course *course;
    const reel_grounds *grounds;
    const reel_race_member *self;
    // On the route that it has chosen.
    reel_course_place place;
    float speed, drift;
} outlook;

// Something that draws it to an offset, or with a positive weight keeps it away.
typedef struct influence {
    float offset, reach, weight;
    bool is_alongside;
} influence;

static void choose_route(outlook *view) {
    reel_driver *driver = view->driver;
    const reel_course_place *found = &view->self->place;
    int nearest = 0;
    for (int route = 1; route < reel_course_route_count(view->course); route++) {
        float away =
            reel_course_gap(view->course, found->distance, reel_course_span(view->course, route).x);
        nearest = away > 0 && away < CHOICE_DISTANCE ? route : nearest;
    }
    if (nearest && nearest != driver->considered && !driver->route &&
        reel_rng_unit(&driver->rng) < driver->def.daring)
        driver->route = nearest;
    driver->considered = driver->route && driver->route != nearest ? 0 : nearest;
    driver->route = found->route ? found->route : driver->route;
    view->place = *found;
    reel_vec2 span = reel_course_span(view->course, driver->route);
    if (driver->route == found->route || driver->route == nearest)
        return;
    reel_course_place there =
        reel_course_project(view->course, driver->route, view->self->position, found->distance);
    if (found->distance < span.x || found->distance > span.y || there.outside > 2)
        driver->route = 0;
    else
        view->place = there;
}

static reel_course_place place_ahead(const outlook *view, const reel_course_place *from,
                                     float metres) {
    return reel_course_at(view->course, view->driver->route,
                          from->distance + metres * from->stretch);
}

static influence influence_of(const outlook *view, const reel_race_member *other) {
    float ahead = reel_course_gap(view->course, view->self->place.distance, other->place.distance);
    float closing = view->speed - reel_vec3_dot(other->velocity, other->place.forward);
    influence felt = {other->place.offset, view->self->radius + other->radius + PASSING_ROOM};
    if (other == view->self || other->place.route != view->place.route ||
        other->role == REEL_ROLE_DEBRIS)
        return felt;
    if (other->role == REEL_ROLE_PICKUP) {
        bool is_in_reach = fabsf(felt.offset - view->place.offset) < ahead * 0.25f;
        felt.weight = is_in_reach ? -4 * view->driver->def.greed : 0;
    } else if (fabsf(ahead) < ALONGSIDE) {
        felt.weight = 8;
        felt.is_alongside = fabsf(felt.offset - view->place.offset) > view->self->radius;
    } else if (ahead > 0) {
        // It pulls out well before it arrives, and even behind one that is as fast.
        felt.weight =
            8 * reel_clamp(2.5f * reel_max(closing, 2) / (ahead - ALONGSIDE + 1) - 0.5f, 0, 1);
    }
    return felt;
}

static float lane_cost(const outlook *view, float lane, float line, const influence *felt,
                       int count) {
    float own = view->place.offset;
    float cost = 0.3f * fabsf(lane - line) + 0.15f * fabsf(lane - line - view->driver->swerve);
    for (int i = 0; i < count; i++) {
        float nearness = reel_max(1 - fabsf(lane - felt[i].offset) / felt[i].reach, 0);
        bool crosses = felt[i].is_alongside && (lane - felt[i].offset) * (own - felt[i].offset) < 0;
        cost += felt[i].weight * (crosses              ? 1
                                  : felt[i].weight > 0 ? reel_min(2 * nearness, 1)
                                                       : nearness);
    }
    return cost;
}

// The offset that it wants at the place that it steers at.
static float choose_lane(const outlook *view, const reel_course_place *aim) {
    int members[MOST_NEIGHBOURS], count = 0;
    influence felt[MOST_NEIGHBOURS];
    int found = reel_race_near(view->race, view->self->place.distance, ALONGSIDE,
                               SIGHT + SIGHT_TIME * fabsf(view->speed), members, MOST_NEIGHBOURS);
    for (int i = 0; i < found && i < MOST_NEIGHBOURS; i++) {
        felt[count] = influence_of(view, reel_race_get_member(view->race, members[i]));
        count += felt[count].weight != 0;
    }
    float room = reel_max(aim->width / 2 - EDGE_ROOM, 0), best = aim->line;
    float least = lane_cost(view, best, aim->line, felt, count);
    for (int i = 0; i < LANES && count > 0; i++) {
        float lane = room * (2 * (float)i / (LANES - 1) - 1);
        float cost = lane_cost(view, lane, aim->line, felt, count);
        if (cost < least) {
            least = cost;
            best = lane;
        }
    }
    return best;
}

static float grip_at(const outlook *view, const reel_course_place *place) {
    const reel_ground_def *ground = reel_grounds_at(view->grounds, place->surface);
    return ground ? ground->grip : 1;
}

// The most speed from which it can still brake for each bend ahead.
static float safe_speed(const outlook *view) {
    const reel_driver_def *def = &view->driver->def;
    float top = reel_vehicle_settings(view->vehicle)->top_speed * def->pace;
    // Squares of speeds.
    float safe = top * top, shed = 0, flight = 0;
    reel_course_place place = view->place;
    for (int i = 0; i < 100 && shed < reel_min(safe, view->speed * view->speed + 1); i++) {
        float grip = grip_at(view, &place);
        float corner = def->skill * reel_vehicle_corner_speed(view->vehicle, place.curvature, grip);
        safe = reel_min(safe, corner * corner + shed);
        flight = place.jump ? FLIGHT_TIME * view->speed : flight - SCAN_STEP;
        shed += flight > 0
                    ? 0
                    : 2 * BRAKE_MARGIN * reel_vehicle_braking(view->vehicle, grip) * SCAN_STEP;
        place = place_ahead(view, &place, SCAN_STEP);
    }
    return sqrtf(safe);
}

// How far ahead it will land, if a ramp is near; or else 0.
static float landing_distance(const outlook *view) {
    int last = -1;
    for (int i = 0; (float)i * SCAN_STEP < RUN_UP_TIME * view->speed && i < 100; i++)
        last = place_ahead(view, &view->place, (float)i * SCAN_STEP).jump ? i : last;
    return last < 0 ? 0 : (float)last * SCAN_STEP + FLIGHT_TIME * view->speed;
}

static reel_pedals pursue(outlook *view, const reel_body_state *body, float seconds) {
    reel_driver *driver = view->driver;
    reel_course_place aim =
        place_ahead(view, &view->place, AIM_DISTANCE + AIM_TIME * fabsf(view->speed));
    float change = choose_lane(view, &aim) - aim.line - driver->swerve,
          room = reel_max(aim.width / 2 - EDGE_ROOM, 0);
    driver->swerve += reel_clamp(change, -SWERVE_SPEED * seconds, SWERVE_SPEED * seconds);
    reel_vec3 target = reel_vec3_add_scaled(aim.center, aim.right,
                                            reel_clamp(aim.line + driver->swerve, -room, room));
    reel_vec3 way = reel_vec3_sub(target, body->center),
              heading = reel_quat_rotate(body->rotation, reel_v3(0, 0, 1));
    // It cannot turn in the air, so it takes a ramp pointing at the road beyond.
    float landing = landing_distance(view);
    if (landing > 0) {
        reel_course_place beyond = place_ahead(view, &view->place, landing);
        target = reel_vec3_add_scaled(beyond.center, beyond.right, view->place.offset / 2);
        way = reel_vec3_scale(reel_vec3_normalize(reel_vec3_sub(target, body->center)),
                              reel_vec3_length(way));
    }
    // In a drift it goes between where it points and where it is sliding.
    if (view->speed > TURNING_SPEED)
        heading =
            reel_vec3_add(heading, reel_vec3_scale(reel_vec3_normalize(body->velocity), 1.5f));
    way.y = heading.y = 0;
    heading = reel_vec3_normalize(heading);
    float aside = reel_vec3_cross(way, heading).y;
    float curvature = 2 * aside / reel_max(reel_vec3_dot(way, way), 1), wanted = safe_speed(view);
    float turning =
        1.2f * reel_vehicle_corner_speed(view->vehicle, curvature, grip_at(view, &view->place));
    wanted = reel_min(wanted, reel_max(turning, TURNING_SPEED));
    reel_pedals pedals = {.steer = reel_vehicle_steer_for(view->vehicle, curvature),
                          .analog = true};
    if (reel_vec3_dot(way, heading) < 0) {
        pedals.steer = copysignf(1, aside);
        wanted = reel_min(wanted, TURNING_SPEED);
    }
    // Short of the floor when it is slow, which would start a burnout.
    pedals.throttle =
        reel_clamp((wanted - view->speed) * 0.8f, 0, fabsf(view->speed) < 4 ? 0.88f : 1);
    pedals.throttle *= reel_clamp(2 - fabsf(view->drift) / WILD_DRIFT,
                                  view->speed < TURNING_SPEED ? 0.6f : 0.2f, 1);
    pedals.brake = reel_clamp((view->speed - wanted - 0.3f) * 0.6f, 0, 1);
    return pedals;
}

static void free_itself(const outlook *view, reel_pedals *pedals, float seconds) {
    reel_driver *driver = view->driver;
    float progress = view->self->standing.progress;
    bool is_waiting = driver->def.pace == 0;
    driver->stalled = is_waiting ? 0 : driver->stalled + seconds;
    if (progress > driver->milestone + MILESTONE || driver->stalled <= seconds) {
        driver->milestone = progress;
        driver->stalled = reel_min(driver->stalled, seconds);
    }
    if (view->self->standing.lost > 1)
        driver->stalled = HELPLESS_TIME;
    bool is_held = fabsf(view->speed) < CRAWL && pedals->throttle > 0.5f && driver->reversing <= 0;
    driver->standing = is_held ? driver->standing + seconds : 0;
    if (driver->standing > STUCK_TIME)
        driver->reversing = REVERSE_TIME * reel_rng_range(&driver->rng, 0.8f, 1.5f);
    if (driver->reversing <= 0)
        return;
    driver->reversing -= seconds;
    *pedals = (reel_pedals){.throttle = -1, .steer = -copysignf(1, pedals->steer), .analog = true};
}

// The gear for a manual gearbox: it changes as an automatic would.
static void work_the_lever(const outlook *view, const reel_vehicle_status *status,
                           reel_pedals *pedals) {
    const reel_vehicle_def *def = reel_vehicle_settings(view->vehicle);
    int gear = 1;
    while (gear < def->gear_count &&
           view->speed > (gear < status->gear ? 0.8f : 0.96f) * def->top_speed *
                             def->gears[def->gear_count - 1] / def->gears[gear - 1])
        gear++;
    pedals->shift = (pedals->throttle < 0 ? -1 : gear) - status->gear;
    pedals->throttle = fabsf(pedals->throttle);
}

reel_pedals reel_driver_think(reel_driver *driver, const reel_vehicle *vehicle,
                              const reel_physics *physics, const reel_race *race, int member,
                              const reel_grounds *grounds, float seconds) {
    reel_vehicle_status status = reel_vehicle_get_status(vehicle);
    outlook view = {driver,
                    vehicle,
                    race,
                    reel_race_course(race),
                    grounds,
                    reel_race_get_member(race, member),
                    .speed = status.speed,
                    .drift = status.drift};
    if (!view.self || !reel_race_is_started(race))
        return (reel_pedals){.brake = 1};
    reel_body_state body = reel_body_get_state(physics, reel_vehicle_body(vehicle));
    choose_route(&view);
    reel_pedals pedals = pursue(&view, &body, seconds);
    free_itself(&view, &pedals, seconds);
    if (reel_vehicle_settings(vehicle)->gearbox == REEL_GEARBOX_MANUAL)
        work_the_lever(&view, &status, &pedals);
    return pedals;
}

bool reel_driver_is_helpless(const reel_driver *driver) {
    return driver->stalled >= HELPLESS_TIME;
}

void reel_driver_reset(reel_driver *driver) {
    *driver = (reel_driver){driver->def, driver->rng};
}

uint64_t reel_driver_hash(const reel_driver *driver, uint64_t hash) {
    const reel_driver_def *def = &driver->def;
    const float values[] = {
        def->skill,     def->pace,        def->daring,       def->greed,     (float)driver->route,
        driver->swerve, driver->standing, driver->reversing, driver->stalled};
    return reel_hash_bytes(reel_hash_number(hash, driver->rng.state), values, sizeof values);
}
