// Compares the shapes of each active pair, unless they have hardly moved since the last time.
// Threads do all that concerns one pair alone, and leave notes for the rest.
#include "physics/step.h"

// Shapes this near count as touching.
#define TOUCH 0.002f
// The highest step that a sliding shape rides over as if it were flush.
#define SEAM 0.004f
// A one-way collider lets through what is deeper in it than this, beyond one step's travel.
#define ONE_WAY_DEPTH 0.03f

enum {
    PAIRS_PER_SLICE = 256,
    FETCH_AHEAD = 8,
};

// A note is two numbers: a pair, and one of these or else the count of its new patches.
enum {
    NOTE_APART = -1,
    NOTE_LOOK = -2,
    NOTE_ARRIVING = -3,
};

// Where a pair's second body is, as the first sees it.
typedef struct placement {
    vec3 position;
    quat rotation;
} placement;

ALWAYS_INLINE placement place_pair(const body_pose *first, const body_pose *second) {
    return (placement){unrotate(first->rotation, sub(second->center, first->center)),
                       reel_quat_mul(reel_quat_inverse(first->rotation), second->rotation)};
}

static bool passes_through(const step *work, const pair *near, const manifold *found,
                           const frame *place) {
    const simulation *sim = work->sim;
    bool first_blocks =
        !collider_at(sim, near->colliders[0])->one_way || found->normal.y > ONE_WAY_TOP;
    bool second_blocks = !collider_at(sim, near->colliders[1])->one_way ||
                         -dot(found->normal, place->axes.y) > ONE_WAY_TOP;
    if (!first_blocks || !second_blocks)
        return true;
    vec3 closing =
        sub(sim->motions[near->bodies[0]].velocity, sim->motions[near->bodies[1]].velocity);
    return !near->first_patch &&
           -deepest_point(found)->separation > ONE_WAY_DEPTH + length(closing) * work->seconds;
}

static void apply_one_way(const step *work, pair *near, const frame *place, collision *found) {
    if (found->count == 0) {
        near->flags &= ~PAIR_PASSING;
        return;
    }
    int kept = 0;
    for (int i = 0; i < found->count; i++) {
        const manifold *contact = &found->manifolds[i];
        bool clear = !(near->flags & PAIR_PASSING) || deepest_point(contact)->separation > -TOUCH;
        if (clear && !passes_through(work, near, contact, place))
            found->manifolds[kept++] = *contact;
    }
    near->flags = (near->flags & ~PAIR_PASSING) | (kept == 0 ? PAIR_PASSING : 0);
    found->count = kept;
    found->gap = 0;
}

// A shape that slides toward the seam between two tiles first sees the next one's side. If the
// plane that it will rest on further along already parts the shapes, that is the contact to use.
static void look_past_seam(const step *work, const pair *near, const frame *place,
                           manifold *found) {
    const simulation *sim = work->sim;
    const collider *first = collider_at(sim, near->colliders[0]);
    const collider *second = collider_at(sim, near->colliders[1]);
    vec3 velocity = sub(sim->motions[second->body].velocity, sim->motions[first->body].velocity);
    velocity = unrotate(first->rotation, unrotate(sim->poses[first->body].rotation, velocity));
    if (-dot(velocity, found->normal) < REST_SPEED / 4 || deepest_point(found)->separation < -SEAM)
        return;
    vec3 shift = scale(velocity, work->seconds + 2 * CONTACT_MARGIN / length(velocity));
    collision ahead;
    phys_collide(&first->form, &second->form, &(frame){place->axes, add(place->origin, shift)},
                 CONTACT_MARGIN, &ahead);
    const manifold *later = &ahead.manifolds[0];
    if (ahead.count != 1 || dot(later->normal, found->normal) > 0.99999f)
        return;
    float rise = dot(later->normal, shift);
    if (deepest_point(later)->separation - reel_max(rise, 0) < -SEAM)
        return;
    *found = *later;
    for (contact_point *point = found->points; point < found->points + found->count; point++)
        *point = (contact_point){sub(point->position, shift), point->separation - rise};
}

static bool may_be_at_seam(const pair *near) {
    int both_dynamic = PAIR_FIRST_DYNAMIC | PAIR_SECOND_DYNAMIC;
    return (near->flags & both_dynamic) != both_dynamic && !(near->flags & PAIR_SENSOR);
}

// Hands each old point's force to the nearest new point, so that their sum is kept.
static void inherit_forces(patch *made, const patch *old) {
    for (int i = 0; i < old->count; i++) {
        int heir = 0;
        float least = INFINITY;
        for (int k = 0; k < made->count; k++) {
            float distance = length_squared(sub(made->points[k].anchor, old->points[i].anchor));
            heir = distance < least ? k : heir;
            least = reel_min(distance, least);
        }
        made->forces[heir] += old->forces[i];
    }
    made->friction_force = add(made->friction_force, old->friction_force);
    made->twist_torque += old->twist_torque;
}

static void inherit_patches(const simulation *sim, const pair *near, patch *made, int count) {
    for (int at = near->first_patch; at; at = patch_at(sim, at)->next) {
        const patch *old = patch_at(sim, at);
        patch *heir = NULL;
        float most = 0.8f;
        for (int i = 0; i < count; i++) {
            float likeness = dot(made[i].normal, old->normal);
            heir = likeness > most ? &made[i] : heir;
            most = reel_max(likeness, most);
        }
        if (heir)
            inherit_forces(heir, old);
    }
}

// `second_body` is in the first body's space.
static void make_patch(const simulation *sim, const collider *first, const collider *second,
                       const frame *second_body, const manifold *found, patch *made) {
    int surface = found->surface ? found->surface : first->surface;
    reel_surface_def a = phys_surface_of(sim, first, surface);
    reel_surface_def b = phys_surface_of(sim, second, second->surface);
    vec3 normal = first->turned ? rotate(first->rotation, found->normal) : found->normal;
    made->normal = normal;
    made->radius = second->form.radius;
    memset(made->points, 0, sizeof made->points);
    memset(made->forces, 0, sizeof made->forces);
    made->friction_force = splat(0);
    made->twist_torque = made->push = made->speed = 0;
    made->friction = sqrtf(a.friction * b.friction);
    made->restitution = reel_max(a.restitution, b.restitution);
    made->count = found->count;
    made->next = 0;
    made->triangle = found->triangle;
    made->surface = surface;
    for (int i = 0; i < found->count; i++) {
        vec3 point = found->points[i].position;
        point = add(first->turned ? rotate(first->rotation, point) : point, first->position);
        made->points[i].anchor =
            frame_unpoint(second_body, add_scaled(point, normal, made->radius));
        made->points[i].offset = dot(normal, point) - found->points[i].separation;
    }
}

static frame frame_between(const collider *first, const collider *second, placement now,
                           const frame *second_body) {
    frame place = {second_body->axes,
                   sub(frame_point(second_body, second->position), first->position)};
    if (!first->turned && !second->turned)
        return place;
    quat rotation = reel_quat_mul(now.rotation, second->rotation);
    return (frame){mat3_of(reel_quat_mul(reel_quat_inverse(first->rotation), rotation)),
                   unrotate(first->rotation, place.origin)};
}

// Writes the pair's new patches and counts them.
static int compare_shapes(const step *work, pair *near, patch *made) {
    const simulation *sim = work->sim;
    placement now = place_pair(&sim->poses[near->bodies[0]], &sim->poses[near->bodies[1]]);
    const collider *first = collider_at(sim, near->colliders[0]);
    const collider *second = collider_at(sim, near->colliders[1]);
    frame second_body = {mat3_of(now.rotation), now.position};
    frame place = frame_between(first, second, now, &second_body);
    bool senses = near->flags & PAIR_SENSOR;
    collision found;
    phys_collide(&first->form, &second->form, &place, senses ? 0 : CONTACT_MARGIN, &found);
    if (found.count == 1 && may_be_at_seam(near))
        look_past_seam(work, near, &place, &found.manifolds[0]);
    if ((first->one_way || second->one_way) && !senses)
        apply_one_way(work, near, &place, &found);
    near->seen_position = now.position;
    near->seen_rotation = now.rotation;
    near->flags &= ~(PAIR_MEETS | PAIR_BOUNCES);
    if (found.count == 0) {
        near->slack = found.gap - (senses ? 0 : 0.75f * CONTACT_MARGIN);
        return 0;
    }
    if (senses) {
        near->flags |= PAIR_MEETS;
        near->slack = first->form.kind == SHAPE_TRIANGLES ? 0 : -found.gap;
        return 0;
    }
    float size = reel_min(sim->motions[first->body].reach, sim->motions[second->body].reach);
    near->slack = reel_min(CONTACT_MARGIN, 0.05f * size);
    for (int i = 0; i < found.count; i++) {
        make_patch(sim, first, second, &second_body, &found.manifolds[i], &made[i]);
        near->flags |= (deepest_point(&found.manifolds[i])->separation < TOUCH ? PAIR_MEETS : 0) |
                       (made[i].restitution > 0 ? PAIR_BOUNCES : 0);
    }
    inherit_patches(sim, near, made, found.count);
    return found.count;
}

ALWAYS_INLINE constraint contact_of(const pair *near, int contact, int point_count) {
    return (constraint){contact,
                        {near->bodies[0], near->bodies[1]},
                        (uint8_t)(near->flags & (PAIR_FIRST_DYNAMIC | PAIR_SECOND_DYNAMIC)),
                        (uint8_t)(point_count - 1),
                        near->flags & PAIR_BOUNCES ? CONTACT_BOUNCES : 0};
}

ALWAYS_INLINE void leave_note(step *work, slice_output *slice, int index, int note) {
    slice_add(work, slice, index);
    slice_add(work, slice, note);
}

// Returns false if it has left a note, because the pair needs a different number of patches.
static bool renew_pair(step *work, slice_output *slice, int index) {
    worker *own = &work->workers[slice->thread];
    pair *near = pair_at(work->sim, index);
    if (!REEL_RESERVE(NULL, own->patches, own->patch_capacity, own->patch_count + MAX_MANIFOLDS)) {
        own->out_of_memory = true;
        return false;
    }
    patch *made = &own->patches[own->patch_count];
    int count = compare_shapes(work, near, made);
    if (count == 0 && !near->first_patch)
        return true;
    if (count == 1 && near->first_patch && !(near->flags & PAIR_MANY_PATCHES)) {
        *patch_at(work->sim, near->first_patch) = *made;
        near->point_count = made->count;
        return true;
    }
    own->patch_count += count;
    leave_note(work, slice, index, count);
    return false;
}

ALWAYS_INLINE bool boxes_parted(const simulation *sim, const pair *near) {
    const int *colliders = near->colliders;
    return (bitset_has(&sim->moved, colliders[0]) || bitset_has(&sim->moved, colliders[1])) &&
           !bounds_overlap(&sim->proxies[colliders[0]].box, &sim->proxies[colliders[1]].box);
}

// The compiler would drop a call that does nothing but fetch.
ALWAYS_INLINE void fetch_pair(const simulation *sim, const pair *near) {
    for (int side = 0; side < 2; side++) {
        __builtin_prefetch(collider_at(sim, near->colliders[side]));
        __builtin_prefetch(&collider_at(sim, near->colliders[side])->turned);
        __builtin_prefetch(&sim->motions[near->bodies[side]]);
    }
    for (size_t at = 0; near->first_patch && at < sizeof(patch); at += CACHE_LINE)
        __builtin_prefetch((char *)patch_at(sim, near->first_patch) + at);
}

static void update_slice(void *context, int begin, int end, int thread) {
    step *work = context;
    const simulation *sim = work->sim;
    slice_output *slice = begin_slice(work, begin / PAIRS_PER_SLICE, thread);
    const int *pairs = &work->active.items[begin];
    int32_t news[PAIRS_PER_SLICE];
    SIMD_PICK(reel_jobs_simd(work->jobs), phys_check_pairs)(sim, pairs, end - begin, news);
    constraint *contacts = &work->contacts.items[begin];
    int contact_count = 0;
    for (int i = 0; i < end - begin; i++) {
        const pair *near = pair_at(sim, pairs[i]);
        if (i + FETCH_AHEAD < end - begin && news[i + FETCH_AHEAD] & NEWS_MOVED)
            fetch_pair(sim, pair_at(sim, pairs[i + FETCH_AHEAD]));
        if (boxes_parted(sim, near)) {
            leave_note(work, slice, pairs[i], NOTE_APART);
            continue;
        }
        if (news[i] & NEWS_MOVED && !renew_pair(work, slice, pairs[i]))
            continue;
        // Whether a pair has a patch cannot be predicted, so nothing branches on that alone.
        int with_patch = -(near->first_patch != 0);
        int awake = news[i] & (NEWS_FIRST_AWAKE | NEWS_SECOND_AWAKE);
        int sleepers = near->flags & ~awake & (PAIR_FIRST_DYNAMIC | PAIR_SECOND_DYNAMIC);
        if (!awake || (near->flags & (PAIR_SENSOR | PAIR_MANY_PATCHES)) | (sleepers & with_patch)) {
            leave_note(work, slice, pairs[i], NOTE_LOOK);
            continue;
        }
        contacts[contact_count] = contact_of(near, near->first_patch, near->point_count);
        contact_count -= with_patch;
        if (~near->flags & PAIR_TOUCHING & with_patch)
            leave_note(work, slice, pairs[i], NOTE_ARRIVING);
    }
    slice->contact_count = contact_count;
}

static bool is_afloat(const pair *near) {
    return near->flags & PAIR_LIQUID && near->flags & PAIR_TOUCHING;
}

static bool has_awake_body(const simulation *sim, const pair *near) {
    return is_awake(sim, near->bodies[0]) || is_awake(sim, near->bodies[1]);
}

static void wake_pair(simulation *sim, const pair *near) {
    for (int side = 0; side < 2; side++)
        if (!is_awake(sim, near->bodies[side]) && is_dynamic(sim, near->bodies[side]))
            phys_wake(sim, near->bodies[side]);
}

// Adds a pair to the lists of this step.
static bool list_pair(step *work, int index) {
    const simulation *sim = work->sim;
    const pair *near = pair_at(sim, index);
    if (is_afloat(near))
        return int_list_add(&work->floating, index);
    constraint_list *contacts = &work->contacts;
    for (int at = near->first_patch; at; at = patch_at(sim, at)->next) {
        if (!REEL_RESERVE(NULL, contacts->items, contacts->capacity, contacts->count + 1))
            return false;
        contacts->items[contacts->count++] = contact_of(near, at, patch_at(sim, at)->count);
    }
    return !near->first_patch || near->flags & PAIR_TOUCHING ||
           int_list_add(&work->arriving, index);
}

static bool look_at_pair(step *work, int index, bool is_new) {
    simulation *sim = work->sim;
    pair *near = pair_at(sim, index);
    bool holds = near->flags & PAIR_SENSOR ? near->flags & PAIR_MEETS : near->first_patch != 0;
    if (!holds) {
        phys_end_touch(sim, near);
    } else if (near->flags & PAIR_SENSOR && !(near->flags & PAIR_TOUCHING)) {
        phys_begin_touch(sim, near);
        is_new = true;
    }
    if ((near->first_patch || is_afloat(near)) && (is_new || has_awake_body(sim, near)))
        wake_pair(sim, near);
    if (has_awake_body(sim, near))
        return list_pair(work, index);
    bitset_remove(&sim->active_pairs, index);
    return true;
}

static bool follow_notes(step *work, const slice_output *slice) {
    simulation *sim = work->sim;
    int next_patch = slice->first_patch;
    bool done = true;
    for (int i = 0; i < slice->number_count; i += 2) {
        int index = slice_number(work, slice, i);
        int note = slice_number(work, slice, i + 1);
        pair *near = pair_at(sim, index);
        if (note == NOTE_ARRIVING) {
            done &= int_list_add(&work->arriving, index);
        } else if (note == NOTE_LOOK) {
            done &= look_at_pair(work, index, false);
        } else if (note == NOTE_APART) {
            phys_destroy_pair(sim, index);
        } else {
            bool is_new = !near->first_patch;
            const patch *made = &work->workers[slice->thread].patches[next_patch];
            next_patch += note;
            if (!phys_store_patches(sim, near, made, note)) {
                near->slack = -1;
                done = false;
            }
            done &= look_at_pair(work, index, is_new);
        }
    }
    return done;
}

static void clear_bitset(bitset *set) {
    if (set->words)
        memset(set->words, 0, sizeof *set->words * (size_t)set->capacity);
}

bool phys_update_pairs(step *work) {
    simulation *sim = work->sim;
    constraint_list *contacts = &work->contacts;
    contacts->count = work->arriving.count = work->floating.count = 0;
    bool done = phys_bitset_list(&sim->active_pairs, &work->active) &&
                REEL_RESERVE(NULL, contacts->items, contacts->capacity, work->active.count) &&
                phys_run_slices(work, work->active.count, PAIRS_PER_SLICE, update_slice);
    int slices = done ? slice_count(work->active.count, PAIRS_PER_SLICE) : 0;
    for (int i = 0; i < slices; i++) {
        memmove(&contacts->items[contacts->count], &contacts->items[i * PAIRS_PER_SLICE],
                sizeof(constraint) * (size_t)work->slices[i].contact_count);
        contacts->count += work->slices[i].contact_count;
    }
    for (int i = 0; i < slices; i++)
        done &= follow_notes(work, &work->slices[i]);
    clear_bitset(&sim->moved);
    clear_bitset(&sim->fresh);
    return done;
}

bool phys_list_contacts(step *work) {
    simulation *sim = work->sim;
    work->contacts.count = work->arriving.count = work->floating.count = 0;
    BITSET_EACH (index, &sim->active_pairs)
        if (has_awake_body(sim, pair_at(sim, index)) && !list_pair(work, index))
            return false;
    return true;
}
