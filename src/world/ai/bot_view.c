// The debug view of bots. It is drawn from the world's state alone, so it is right for a tick that
// is frozen, stepped to or rewound to.
#include "world/ai/senses.h"
#include "world/internal.h"

enum {
    PATH_COLOR = 0xffe14a,
    BLOCKED_COLOR = 0xff7a3d,
    TARGET_COLOR = 0xff2f4a,
    SEEN_COLOR = 0x5be37d,
    REMEMBERED_COLOR = 0xc9a2ff,
    VIEW_COLOR = 0xffffff,
    FAN_LINES = 8,
};

#define FAN_RADIUS 1.6f

typedef struct pen {
    reel_line_sink sink;
    void *context;
} pen;

void reel_nav_show(reel_world *world, bool show) {
    world_navigation_of(world)->is_shown = show;
}

bool reel_nav_is_shown(reel_world *world) {
    return world_navigation_of(world)->is_shown;
}

static reel_vec3 raised(reel_vec3 point, float height) {
    return reel_v3(point.x, point.y + height, point.z);
}

static void draw_mark(pen ink, reel_vec3 center, float radius, uint32_t color) {
    const reel_vec3 tips[] = {{radius, 0, 0}, {0, 0, radius}, {-radius, 0, 0}, {0, 0, -radius}};
    for (int i = 0; i < REEL_COUNT(tips); i++) {
        reel_vec3 tip = reel_vec3_add(raised(center, 2 * radius), tips[i]);
        reel_vec3 next = reel_vec3_add(raised(center, 2 * radius), tips[(i + 1) % 4]);
        ink.sink(ink.context, tip, next, reel_rgb(color));
        ink.sink(ink.context, tip, center, reel_rgb(color));
    }
}

static void draw_path(pen ink, const nav_agent *agent, reel_vec3 feet) {
    if (!agent->has_goal || agent->state == REEL_TRIP_STATE_ARRIVED)
        return;
    uint32_t color = agent->is_whole ? PATH_COLOR : BLOCKED_COLOR;
    reel_path_move move = REEL_PATH_MOVE_WALK;
    reel_vec3 from = raised(feet, 0.15f);
    for (int i = agent->next - agent->is_leaping; i >= 0 && i < agent->corner_count; i++) {
        reel_vec3 to = raised(agent->corners[i].place.position, 0.15f);
        nav_draw_move(from, to, move, reel_rgb(color), ink.sink, ink.context);
        from = to;
        move = agent->corners[i].move;
    }
    draw_mark(ink, agent->goal, 0.2f, color);
}

static void draw_view(pen ink, reel_vec3 eyes, reel_vec3 gaze, float fov) {
    reel_vec3 last = eyes;
    for (int i = 0; i <= FAN_LINES + 1; i++) {
        reel_quat turn = reel_quat_euler(fov * ((float)i / FAN_LINES - 0.5f), 0, 0);
        reel_vec3 next = reel_vec3_add_scaled(eyes, reel_quat_rotate(turn, gaze),
                                              i <= FAN_LINES ? FAN_RADIUS : 0);
        ink.sink(ink.context, last, next, reel_rgb(VIEW_COLOR));
        last = next;
    }
}

static void draw_mind(reel_world *world, pen ink, int index) {
    const world_mind *mind = world_mind_at(world, index);
    reel_vec3 eyes = world_eyes(world, index);
    if (mind->has_senses)
        draw_view(ink, eyes, world_gaze(world, index), mind->def.fov);
    bool is_target_drawn = !reel_entity_exists(world, mind->target);
    for (const world_recollection *known = mind->memories;
         known < mind->memories + mind->memory_count; known++) {
        if (!world_mind_knows(world, mind, known))
            continue;
        bool is_target = known->entity.id && known->entity.id == mind->target.id;
        bool is_seen = world_mind_sees(world, mind, known);
        uint32_t color = is_target ? TARGET_COLOR : is_seen ? SEEN_COLOR : REMEMBERED_COLOR;
        if (is_seen || is_target)
            ink.sink(ink.context, eyes, raised(known->position, 0.3f), reel_rgb(color));
        if (!is_seen)
            draw_mark(ink, known->position, 0.15f, color);
        is_target_drawn |= is_target;
    }
    if (!is_target_drawn)
        ink.sink(ink.context, eyes, reel_entity_world_position(world, mind->target),
                 reel_rgb(TARGET_COLOR));
}

static void print_name(reel_world *world, reel_entity entity, reel_bytes *text) {
    const char *name = reel_entity_name(world, entity);
    if (name[0])
        reel_bytes_print(text, "%s", name);
    else
        reel_bytes_print(text, "entity %d", world_entity_index(entity) + 1);
}

static void describe(reel_world *world, reel_entity entity, const world_traveller *part,
                     reel_bytes *text) {
    static const char *const states[] = {
        [REEL_TRIP_STATE_IDLE] = "idle",       [REEL_TRIP_STATE_WALKING] = "walking",
        [REEL_TRIP_STATE_JUMPING] = "jumping", [REEL_TRIP_STATE_AT_LINK] = "at a link",
        [REEL_TRIP_STATE_ARRIVED] = "arrived", [REEL_TRIP_STATE_BLOCKED] = "blocked"};
    print_name(world, entity, text);
    if (part && part->doing)
        reel_bytes_print(text, ": %s", part->doing);
    if (part && part->is_agent) {
        reel_trip trip = reel_entity_trip(world, entity);
        reel_bytes_print(text, "\n%s", states[trip.state]);
        if (trip.state == REEL_TRIP_STATE_WALKING)
            reel_bytes_print(text, " %.0f m", trip.distance);
        if (trip.stuck_time >= 1)
            reel_bytes_print(text, ", stuck %.1f s", trip.stuck_time);
    }
    reel_entity target = reel_entity_target(world, entity);
    if (target.id) {
        reel_bytes_print(text, "\ntarget: ");
        print_name(world, target, text);
    }
}

void reel_nav_draw(reel_world *world, reel_line_sink lines, reel_label_sink labels, void *context) {
    const world_navigation *navigation = world_navigation_of(world);
    if (navigation->mesh)
        reel_navmesh_draw(navigation->mesh, navigation->zone_costs, lines, context);
    pen ink = {lines, context};
    reel_bytes text = {0};
    for (int index = 0; index < world->state->entity_slots; index++) {
        if (!world->state->entities[index].alive)
            continue;
        const world_traveller *part = world_traveller_at(world, index);
        const world_mind *mind = world_mind_at(world, index);
        if (!(part && (part->is_agent || part->doing)) && !(mind && mind->has_senses))
            continue;
        const reel_character *character = world_controller_at(world, index);
        reel_vec3 feet =
            character ? character->position : world_entity_transform(world, index).position;
        if (part && part->is_agent)
            draw_path(ink, &part->agent, feet);
        if (mind)
            draw_mind(world, ink, index);
        text.size = 0;
        describe(world, world_entity_handle(world, index), part, &text);
        if (!text.failed)
            labels(context, raised(feet, character ? 1.1f * character->def.height : 0.5f),
                   (const char *)text.data);
    }
    reel_bytes_free(&text);
}
