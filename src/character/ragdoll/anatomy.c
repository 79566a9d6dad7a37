// The limbs, masses and joints of a person.
#include "doll.h"

typedef struct limb_anatomy {
    reel_body_part part, tip;
    limb_role role;
    float share;
    // The middle of its cone: outwards, up and forwards. For a hinge, the way that it bends.
    reel_vec3 aim;
    float cone, lower, upper;
} limb_anatomy;

#define PART(name) REEL_BODY_PART_##name
#define LEFT(name) REEL_BODY_PART_LEFT_##name

static const limb_anatomy middle_limbs[] = {
    {PART(HIPS), PART(CHEST), ROLE_TRUNK, 0.15f},
    {PART(SPINE), PART(CHEST), ROLE_TRUNK, 0.13f, {0, 1, 0.15f}, 0.5f, -0.4f, 0.4f},
    {PART(CHEST), PART(HEAD), ROLE_TRUNK, 0.2f, {0, 1, 0.1f}, 0.45f, -0.4f, 0.4f},
    {PART(HEAD), PART(HEAD), ROLE_HEAD, 0.08f, {0, 1, 0.1f}, 0.75f, -1, 1},
};

// The ends are heavier than a person's, which keeps the joints firm.
static const limb_anatomy side_limbs[] = {
    {LEFT(UPPER_ARM),
     LEFT(LOWER_ARM),
     ROLE_UPPER_ARM,
     0.035f,
     {.75f, -.3f, .55f},
     1.9f,
     -1.5f,
     1.5f},
    {LEFT(LOWER_ARM), LEFT(HAND), ROLE_LOWER_ARM, 0.025f, {0, 0, 1}, 0, 0, 2.4f},
    {LEFT(UPPER_LEG), LEFT(LOWER_LEG), ROLE_UPPER_LEG, 0.09f, {.2f, -.8f, .5f}, 1.15f, -.6f, .6f},
    {LEFT(LOWER_LEG), LEFT(FOOT), ROLE_LOWER_LEG, 0.05f, {0, 0, -1}, 0, 0, 2.4f},
    {LEFT(FOOT), LEFT(FOOT), ROLE_FOOT, 0.02f, {0}, 0.6f, -0.3f, 0.3f},
};

reel_vec3 plan_direction(const reel_ragdoll_plan *plan, const limb_plan *limb, reel_vec3 parts) {
    parts.x *= limb->side;
    return reel_vec3_normalize(reel_quat_rotate(plan->axes, parts));
}

// The limb of the nearest part above this one that has a limb.
static int find_parent(const reel_ragdoll_plan *plan, const reel_humanoid *body,
                       reel_body_part part) {
    while (part != REEL_BODY_PART_HIPS) {
        part = reel_body_part_parent(part);
        for (int i = 0; i < plan->limb_count; i++)
            if (plan->limbs[i].node == body->nodes[part])
                return i;
    }
    return -1;
}

static void add_limb(reel_ragdoll_plan *plan, const reel_humanoid *body,
                     const limb_anatomy *anatomy, float side) {
    int shift = side < 0 ? REEL_BODY_SIDE : 0;
    reel_body_part part = anatomy->part + shift;
    if (body->nodes[part] < 0)
        return;
    for (int i = 0; i < plan->limb_count; i++)
        if (plan->limbs[i].node == body->nodes[part])
            return;
    limb_plan limb = {.node = body->nodes[part],
                      .parent = find_parent(plan, body, part),
                      .role = anatomy->role,
                      .side = side,
                      .direction = plan_up(plan),
                      .share = anatomy->share,
                      .neutral = REEL_QUAT_IDENTITY,
                      .cone = anatomy->cone,
                      .lower = anatomy->lower,
                      .upper = anatomy->upper};
    reel_vec3 reach = reel_vec3_sub(body->places[anatomy->tip + shift], body->places[part]);
    if (limb.role == ROLE_FOOT)
        limb.direction = reel_vec3_negate(limb.direction);
    else if (side != 0 && reel_vec3_length(reach) > 0)
        limb.direction = reel_vec3_normalize(reach);
    reel_vec3 aim = plan_direction(plan, &limb, anatomy->aim);
    if (limb.cone == 0 && limb.parent >= 0) {
        reel_vec3 axis = reel_vec3_cross(plan->limbs[limb.parent].direction, aim);
        limb.hinge_axis = reel_vec3_length(axis) > 0.1f ? reel_vec3_normalize(axis) : plan_up(plan);
    } else if (reel_vec3_length(aim) > 0) {
        limb.neutral = reel_quat_between(limb.direction, aim);
    }
    if (part == REEL_BODY_PART_CHEST)
        plan->chest = plan->limb_count;
    plan->limbs[plan->limb_count++] = limb;
}

bool plan_humanoid(reel_ragdoll_plan *plan) {
    const reel_humanoid *body = reel_rig_humanoid(plan->rig);
    if (!body || !body->is_upright)
        return false;
    plan->axes = body->axes;
    for (int i = 0; i < REEL_COUNT(middle_limbs); i++)
        add_limb(plan, body, &middle_limbs[i], 0);
    for (int side = 1; side >= -1; side -= 2)
        for (int i = 0; i < REEL_COUNT(side_limbs); i++)
            add_limb(plan, body, &side_limbs[i], (float)side);
    return true;
}
