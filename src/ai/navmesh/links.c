// Finds jumps and drops: it looks beyond each open edge for ground, and lets a character try.
#include <reel/physics_query.h>

#include "ai/navmesh/builder.h"

#define TICK (1 / 60.0f)
// A trial is made harder than the real thing by this share.
#define HANDICAP 0.9f

enum {
    LONGEST_TRIAL = 600,
    TRIES_AT_AN_EDGE = 3
};

static bool add_link(nav_builder *builder, nav_link link) {
    if (!REEL_RESERVE(NULL, builder->links, builder->link_capacity, builder->link_count + 1))
        return reel_fail(builder->error, "out of memory");
    builder->links[builder->link_count++] = link;
    return true;
}

static void note_zone(const nav_builder *builder, nav_link *link, reel_vec3 feet) {
    for (int zone = link->zone + 1; zone < builder->level->zone_count; zone++)
        if (nav_zone_gap(&builder->zones[zone], feet) == 0)
            link->zone = zone;
}

static bool try_link(const nav_builder *builder, nav_link *link) {
    reel_character character = {.def = builder->def.character, .position = link->from.position};
    character.def.jump_height *= HANDICAP;
    character.def.layers = character.def.mask = 1;
    for (int i = 0; i < 10 && !character.grounded; i++)
        reel_character_step(&character, builder->physics, &(reel_character_input){0}, TICK);
    nav_leap leap = {link->to.position, link->move};
    for (int tick = 0; tick < LONGEST_TRIAL; tick++) {
        reel_character_input input = {0};
        if (!nav_leap_step(&leap, &character, builder->gravity, HANDICAP * builder->def.jump_speed,
                           TICK, &input))
            break;
        reel_character_step(&character, builder->physics, &input, TICK);
        note_zone(builder, link, character.position);
        if (character.position.y < reel_min(link->from.position.y, leap.to.y) - 1)
            return false;
    }
    return character.grounded && nav_apart(character.position, leap.to) < character.def.radius &&
           fabsf(character.position.y - leap.to.y) < character.def.radius;
}

// Whether a walk, or a link that there is already, does nearly as well.
static bool is_needless(const nav_builder *builder, nav_place from, nav_place to) {
    float near = builder->def.character.height;
    for (const nav_link *link = builder->links; link < builder->links + builder->link_count; link++)
        if (reel_vec3_distance(link->from.position, from.position) < near &&
            reel_vec3_distance(link->to.position, to.position) < near &&
            nav_is_straight(&(nav_map){builder->mesh}, from, link->from, 1) &&
            nav_is_straight(&(nav_map){builder->mesh}, link->to, to, 1))
            return true;
    float longest = 2 * reel_vec3_distance(from.position, to.position) + 2 * near;
    return nav_find(builder->finder, &(nav_map){builder->mesh}, from, to, longest).is_whole;
}

static float longest_jump(const nav_builder *builder) {
    const reel_character_def *character = &builder->def.character;
    float gravity = reel_max(builder->gravity * character->gravity_scale, 1);
    float rise = sqrtf(2 * character->jump_height / gravity);
    float fall = sqrtf(2 * (character->jump_height + builder->def.max_drop) / gravity);
    return reel_min(builder->def.jump_speed * (rise + fall), 100 * character->radius);
}

static bool look_beyond(nav_builder *builder, nav_place from, reel_vec3 outward, float depth) {
    const reel_character_def *character = &builder->def.character;
    const reel_navmesh *mesh = builder->mesh;
    float rise = reel_max(character->jump_height, character->step_height);
    reel_vec3 top = {from.position.x, from.position.y + rise, from.position.z};
    float reach = longest_jump(builder);
    reel_physics_hit wall;
    if (reel_physics_ray(builder->physics, top, reel_vec3_scale(outward, reach), NULL, &wall))
        reach = wall.distance;
    int tries = 0;
    for (int step = 2; (float)step * character->radius < reach && tries < TRIES_AT_AN_EDGE;
         step++) {
        reel_vec3 above = reel_vec3_add_scaled(top, outward, (float)step * character->radius);
        nav_place to = nav_under(mesh, above, rise + depth);
        if (to.polygon == NAV_NONE)
            continue;
        tries++;
        if (is_needless(builder, from, to))
            continue;
        nav_link drop = {from, to, REEL_PATH_MOVE_DROP, NAV_NONE};
        nav_link jump = {from, to, REEL_PATH_MOVE_JUMP, NAV_NONE};
        bool is_below = to.position.y < from.position.y - character->step_height;
        if (is_below && try_link(builder, &drop))
            return add_link(builder, drop);
        if (try_link(builder, &jump))
            return add_link(builder, jump);
    }
    return true;
}

static bool search_edge(nav_builder *builder, int index, int edge) {
    const nav_polygon *polygon = &nav_polygons(builder->mesh)[index];
    reel_vec3 start = polygon->corners[edge], end = nav_edge_end(polygon, edge);
    reel_vec3 outward = reel_vec3_negate(nav_edge_inward(polygon, edge));
    int samples = (int)ceilf(nav_apart(start, end) / builder->def.character.height);
    for (int i = 0; i < samples; i++) {
        reel_vec3 point = reel_vec3_lerp(start, end, ((float)i + 0.5f) / (float)samples);
        point = reel_vec3_add_scaled(point, outward, -builder->def.character.radius / 4);
        nav_place from = nav_place_in(builder->mesh, index, point);
        float deepest = builder->def.max_drop, level = builder->def.character.height / 2;
        // Once for any ground, and once for ground that is across a hole.
        if (!look_beyond(builder, from, outward, deepest) ||
            (deepest > level && !look_beyond(builder, from, outward, level)))
            return false;
    }
    return true;
}

static bool add_given_link(nav_builder *builder, int number) {
    const reel_link_def *given = &builder->def.links[number];
    nav_map map = {builder->mesh};
    nav_link link = {nav_nearest(&map, given->from, 1), nav_nearest(&map, given->to, 1),
                     given->move > 0 ? given->move : REEL_PATH_MOVE_JUMP, NAV_NONE};
    if (link.from.polygon == NAV_NONE || link.to.polygon == NAV_NONE) {
        reel_vec3 end = link.from.polygon == NAV_NONE ? given->from : given->to;
        return reel_fail(builder->error, "links: there is no walkable ground near (%g, %g, %g)",
                         end.x, end.y, end.z);
    }
    nav_link back = {link.to, link.from, link.move, NAV_NONE};
    if (link.move == REEL_PATH_MOVE_DROP)
        back.move = REEL_PATH_MOVE_JUMP;
    return add_link(builder, link) && (!given->both_ways || add_link(builder, back));
}

bool nav_build_links(nav_builder *builder) {
    for (int i = 0; i < builder->def.link_count; i++)
        if (!add_given_link(builder, i))
            return false;
    for (int index = 0; !builder->def.no_jumps && index < builder->polygon_count; index++) {
        const nav_polygon *polygon = &builder->polygons[index];
        for (int edge = 0; edge < polygon->corner_count; edge++)
            if (polygon->neighbours[edge] == NAV_NONE && !search_edge(builder, index, edge))
                return false;
    }
    return true;
}
