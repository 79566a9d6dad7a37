#include "physics/bullet_world.h"

#include <memory>
#include <vector>

#include <btBulletDynamicsCommon.h>

// Members are destroyed last to first, so the world goes before what is in it.
struct bullet_world {
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    std::vector<std::unique_ptr<btPoint2PointConstraint>> joints;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
};

static btCollisionShape *make_shape(const layout_body &given, btScalar &volume) {
    btVector3 half = btVector3(given.size[0], given.size[1], given.size[2]) / 2;
    btScalar radius = half.x();
    if (given.shape == LAYOUT_BOX) {
        volume = 8 * half.x() * half.y() * half.z();
        return new btBoxShape(half);
    }
    btScalar tube = 2 * (half.y() - radius);
    volume = SIMD_PI * radius * radius * (tube + radius * 4 / 3);
    if (given.shape == LAYOUT_SPHERE)
        return new btSphereShape(radius);
    return new btCapsuleShape(radius, tube);
}

static void add_body(bullet_world *world, const layout_body &given) {
    btScalar volume = 0;
    world->shapes.emplace_back(make_shape(given, volume));
    btScalar mass = given.is_static ? 0 : volume * LAYOUT_DENSITY;
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, world->shapes.back().get());
    if (mass > 0)
        info.m_collisionShape->calculateLocalInertia(mass, info.m_localInertia);
    info.m_friction = btSqrt(LAYOUT_FRICTION);
    info.m_startWorldTransform.setOrigin({given.position[0], given.position[1], given.position[2]});
    if (given.is_link)
        info.m_startWorldTransform.setRotation(btQuaternion({0, 0, 1}, -SIMD_HALF_PI));
    world->bodies.emplace_back(new btRigidBody(info));
    if (mass > 0)
        world->bodies.back()->setActivationState(DISABLE_DEACTIVATION);
    world->dynamics.addRigidBody(world->bodies.back().get());
}

static void add_joint(bullet_world *world, const layout_body &given, int index) {
    btRigidBody &link = *world->bodies[index];
    btVector3 end(0, given.size[1] / 2, 0);
    world->joints[index].reset(
        given.is_first_link
            ? new btPoint2PointConstraint(link, -end)
            : new btPoint2PointConstraint(link, *world->bodies[index - 1], -end, end));
    world->dynamics.addConstraint(world->joints[index].get(), true);
}

bullet_world *bullet_world_create(const layout *scene) {
    auto *world = new bullet_world;
    world->dynamics.setGravity({0, -LAYOUT_GRAVITY, 0});
    world->joints.resize(scene->count);
    for (int i = 0; i < scene->count; i++) {
        add_body(world, scene->bodies[i]);
        if (scene->bodies[i].is_link)
            add_joint(world, scene->bodies[i], i);
    }
    return world;
}

void bullet_world_destroy(bullet_world *world) {
    delete world;
}

void bullet_world_step(bullet_world *world) {
    world->dynamics.stepSimulation(LAYOUT_STEP, 0);
}

layout_reading bullet_world_read(const bullet_world *world, int body) {
    const btTransform &place = world->bodies[body]->getWorldTransform();
    layout_reading reading = {{place.getOrigin().x(), place.getOrigin().y(), place.getOrigin().z()},
                              0};
    if (const btPoint2PointConstraint *joint = world->joints[body].get())
        reading.gap =
            (place * joint->getPivotInA())
                .distance(joint->getRigidBodyB().getWorldTransform() * joint->getPivotInB());
    return reading;
}
