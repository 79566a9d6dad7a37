// Finds, once a step, the planes that a rope's substeps keep it out of.
#include <reel/physics_query.h>

#include "physics/motion/rope_private.h"

enum {
    MAX_HITS = 12
};

typedef struct contact_search {
    const reel_physics *physics;
    reel_query_filter filter;
    // The colliders that a held end is inside, which the rope has to pass through.
    reel_physics_hit enclosing[2 * MAX_HITS];
    int enclosing_count;
    rope_contact *contacts;
    int count;
} contact_search;

static int overlap(const contact_search *search, const reel_probe *probe, float margin,
                   reel_physics_hit *hits) {
    int count =
        reel_physics_overlap(search->physics, probe, margin, &search->filter, hits, MAX_HITS);
    return count < MAX_HITS ? count : MAX_HITS;
}

static reel_probe sphere(reel_vec3 center, float radius) {
    return (reel_probe){.shape = REEL_COLLIDER_SHAPE_SPHERE,
                        .size = {2 * radius, 2 * radius, 2 * radius},
                        .position = center};
}

static void note_enclosing(contact_search *search, reel_vec3 end) {
    const float radius = 0.002f;
    reel_physics_hit hits[MAX_HITS];
    reel_probe probe = sphere(end, radius);
    int count = overlap(search, &probe, 0, hits);
    for (int i = 0; i < count; i++)
        if (hits[i].distance < -2 * radius)
            search->enclosing[search->enclosing_count++] = hits[i];
}

static bool is_passed_through(const contact_search *search, const reel_physics_hit *hit) {
    for (int i = 0; i < search->enclosing_count; i++)
        if (search->enclosing[i].body.id == hit->body.id &&
            search->enclosing[i].collider == hit->collider)
            return true;
    return hit->one_way && hit->normal.y < 0.5f;
}

// Takes the nearest hit out of the list.
static reel_physics_hit take_nearest(reel_physics_hit *hits, int *count) {
    int best = 0;
    for (int i = 1; i < *count; i++)
        if (hits[i].distance < hits[best].distance)
            best = i;
    reel_physics_hit nearest = hits[best];
    hits[best] = hits[--*count];
    return nearest;
}

// `span` is zero for a point, and leads to the next point for a segment.
static void add_contacts(contact_search *search, int point, reel_vec3 start, reel_vec3 span,
                         float radius, float margin) {
    reel_probe probe = sphere(reel_vec3_add_scaled(start, span, 0.5f), radius);
    float length = reel_vec3_length(span);
    if (length > 0) {
        probe.shape = REEL_COLLIDER_SHAPE_CAPSULE;
        probe.size.y += length;
        probe.rotation = reel_quat_between(reel_v3(0, 1, 0), span);
    }
    reel_physics_hit hits[MAX_HITS];
    int left = overlap(search, &probe, margin, hits);
    for (int added = 0; left > 0 && added < ROPE_CONTACTS_PER_QUERY;) {
        reel_physics_hit hit = take_nearest(hits, &left);
        float along = 0;
        if (length > 0)
            along = reel_vec3_dot(reel_vec3_sub(hit.point, start), span) / (length * length);
        // A segment's ends have contacts of their own.
        if (is_passed_through(search, &hit) || (length > 0 && (along < 0.02f || along > 0.98f)))
            continue;
        search->contacts[search->count++] = (rope_contact){
            .point = point,
            .along = along,
            .normal = hit.normal,
            .velocity = reel_body_velocity_at(search->physics, hit.body, hit.point),
            .offset = reel_vec3_dot(hit.point, hit.normal) + radius,
        };
        added++;
    }
}

static float reach_of(const reel_rope *rope, int point, float seconds) {
    return 0.03f + 1.5f * seconds * reel_vec3_length(rope->velocities[point]);
}

static bool is_near_anything(const contact_search *search, const reel_rope *rope, float seconds) {
    reel_bounds bounds = REEL_BOUNDS_EMPTY;
    float reach = 0;
    for (int i = 0; i <= rope->def.segments; i++) {
        bounds = reel_bounds_add(bounds, rope->points[i]);
        reach = reel_max(reach, reach_of(rope, i, seconds));
    }
    float width = 2 * (reach + rope->def.radius);
    reel_probe box = {
        .shape = REEL_COLLIDER_SHAPE_BOX,
        .size = reel_vec3_add(reel_vec3_sub(bounds.max, bounds.min), reel_v3(width, width, width)),
        .position = reel_vec3_lerp(bounds.min, bounds.max, 0.5f),
    };
    reel_physics_hit hits[MAX_HITS];
    int count = overlap(search, &box, 0, hits);
    for (int i = 0; i < count; i++)
        if (hits[i].one_way || !is_passed_through(search, &hits[i]))
            return true;
    return count == MAX_HITS;
}

int rope_find_contacts(const reel_rope *rope, const reel_physics *physics,
                       const reel_rope_input *input, float seconds, rope_contact *contacts) {
    if (!physics || rope->def.ghost)
        return 0;
    contact_search search = {physics, {.mask = rope->def.mask}, .contacts = contacts};
    if (input->holds_start)
        note_enclosing(&search, input->start);
    if (input->holds_end)
        note_enclosing(&search, input->end);
    if (!is_near_anything(&search, rope, seconds))
        return 0;
    for (int i = 0; i <= rope->def.segments; i++) {
        float radius = reel_rope_radius_at(rope, i), margin = reach_of(rope, i, seconds);
        add_contacts(&search, i, rope->points[i], reel_v3(0, 0, 0), radius, margin);
        if (i == rope->def.segments)
            break;
        reel_vec3 span = reel_vec3_sub(rope->points[i + 1], rope->points[i]);
        if (reel_vec3_length(span) > 1e-4f)
            add_contacts(&search, i, rope->points[i], span, radius, margin);
    }
    return search.count;
}
