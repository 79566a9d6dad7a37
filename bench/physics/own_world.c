#include "physics/own_world.h"

#include <stdlib.h>

static reel_vec3 vector_of(const float *numbers) {
    return reel_v3(numbers[0], numbers[1], numbers[2]);
}

static bool add_body(own_world *world, const layout_body *given, int index, reel_error *error) {
    static const reel_collider_shape shapes[] = {
        REEL_COLLIDER_SHAPE_BOX, REEL_COLLIDER_SHAPE_SPHERE, REEL_COLLIDER_SHAPE_CAPSULE};
    reel_body_def def = {
        .type = given->is_static ? REEL_BODY_TYPE_STATIC : REEL_BODY_TYPE_DYNAMIC,
        .position = vector_of(given->position),
        .collider = {shapes[given->shape], vector_of(given->size), .density = LAYOUT_DENSITY,
                     .friction = LAYOUT_FRICTION},
        .spin_damping = REEL_ZERO,
    };
    if (given->is_link)
        def.rotation = reel_quat_axis_angle(reel_v3(0, 0, 1), (float)-REEL_PI / 2);
    reel_body body = reel_body_create(world->physics, &def, error);
    world->bodies[index] = body;
    if (!body.id || !given->is_link)
        return body.id != 0;
    reel_joint_def joint = {.anchor =
                                reel_vec3_sub(def.position, reel_v3(given->size[1] / 2, 0, 0))};
    reel_body other = given->is_first_link ? (reel_body){0} : world->bodies[index - 1];
    world->joints[index] = reel_physics_join(world->physics, body, other, &joint, error);
    return world->joints[index].id != 0;
}

bool own_world_open(own_world *world, const layout *scene, reel_error *error) {
    *world = (own_world){.arena = reel_arena_create((size_t)1 << 30, error),
                         .bodies = calloc((size_t)scene->count + 1, sizeof(reel_body)),
                         .joints = calloc((size_t)scene->count + 1, sizeof(reel_joint))};
    if (!world->arena || !world->bodies || !world->joints || !scene->bodies)
        return reel_fail(error, "out of memory");
    reel_physics_def def = {.gravity = {0, -LAYOUT_GRAVITY, 0}, .never_sleeps = true};
    world->physics = reel_physics_create(world->arena, &def, error);
    for (int i = 0; world->physics && i < scene->count; i++)
        if (!add_body(world, &scene->bodies[i], i, error))
            return false;
    return world->physics != NULL;
}

void own_world_close(own_world *world) {
    reel_physics_destroy(world->physics);
    reel_arena_destroy(world->arena);
    free(world->bodies);
    free(world->joints);
}

layout_reading own_world_read(const own_world *world, int body) {
    reel_vec3 position = reel_body_get_state(world->physics, world->bodies[body]).position;
    reel_joint_status joint = reel_physics_joint_status(world->physics, world->joints[body]);
    return (layout_reading){{position.x, position.y, position.z},
                            reel_vec3_distance(joint.anchor, joint.other_anchor)};
}
