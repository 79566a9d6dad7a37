// Bullet's ray-cast vehicles, with its default tuning but for springs that match Reel's.
#include "vehicle/field.h"

#include <memory>
#include <vector>

#include <btBulletDynamicsCommon.h>

// Members are destroyed last to first, so the world goes before what is in it.
struct bullet_cars {
    std::unique_ptr<btTriangleIndexVertexArray> mesh;
    std::unique_ptr<btBvhTriangleMeshShape> ground_shape;
    btBoxShape box{btVector3(FIELD_BODY_SIZE) / 2};
    btCompoundShape body_shape;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    std::vector<std::unique_ptr<btRaycastVehicle>> vehicles;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
    btDefaultVehicleRaycaster caster{&dynamics};
};

static void add_car(bullet_cars *cars, const float *start) {
    btRigidBody::btRigidBodyConstructionInfo info(FIELD_MASS, nullptr, &cars->body_shape);
    cars->box.calculateLocalInertia(FIELD_MASS, info.m_localInertia);
    info.m_startWorldTransform.setOrigin({start[0], start[1], start[2]});
    btRigidBody *body = cars->bodies.emplace_back(new btRigidBody(info)).get();
    body->setActivationState(DISABLE_DEACTIVATION);
    cars->dynamics.addRigidBody(body);

    const btScalar sag = FIELD_WHEEL_RADIUS / 4, strut = 0.3f;
    btRaycastVehicle::btVehicleTuning tuning;
    tuning.m_suspensionStiffness = FIELD_GRAVITY / sag / 4;
    tuning.m_suspensionCompression = tuning.m_suspensionDamping = 2.4f;
    btRaycastVehicle *car =
        cars->vehicles.emplace_back(new btRaycastVehicle(tuning, body, &cars->caster)).get();
    car->setCoordinateSystem(0, 1, 2);
    for (int wheel = 0; wheel < 4; wheel++) {
        btVector3 top(wheel % 2 ? -FIELD_HALF_TRACK : FIELD_HALF_TRACK, strut - sag,
                      (wheel < 2 ? FIELD_WHEELBASE : -FIELD_WHEELBASE) / 2);
        car->addWheel(top, {0, -1, 0}, {-1, 0, 0}, strut, FIELD_WHEEL_RADIUS, tuning, wheel < 2);
        car->setSteeringValue(wheel < 2 ? -FIELD_WHEELBASE / FIELD_CIRCLE : 0, wheel);
    }
    cars->dynamics.addAction(car);
}

bullet_cars *bullet_cars_create(const field *scene) {
    auto *cars = new bullet_cars;
    cars->dynamics.setGravity({0, -FIELD_GRAVITY, 0});
    cars->mesh = std::make_unique<btTriangleIndexVertexArray>(
        scene->triangle_count, scene->triangles[0], sizeof *scene->triangles, scene->vertex_count,
        scene->vertices[0], sizeof *scene->vertices);
    cars->ground_shape = std::make_unique<btBvhTriangleMeshShape>(cars->mesh.get(), true);
    cars->bodies.emplace_back(new btRigidBody(0, nullptr, cars->ground_shape.get()));
    cars->dynamics.addRigidBody(cars->bodies.back().get());
    cars->body_shape.addChildShape(
        btTransform(btQuaternion::getIdentity(), {0, FIELD_BODY_LIFT, 0}), &cars->box);
    for (const auto &start : scene->starts)
        add_car(cars, start);
    return cars;
}

void bullet_cars_destroy(bullet_cars *cars) {
    delete cars;
}

void bullet_cars_step(bullet_cars *cars) {
    for (const auto &car : cars->vehicles) {
        btScalar throttle =
            btClamped(FIELD_SPEED - car->getCurrentSpeedKmHour() / 3.6f, 0.0f, 1.0f);
        for (int wheel = 2; wheel < 4; wheel++)
            car->applyEngineForce(throttle * 2500, wheel);
    }
    cars->dynamics.stepSimulation(FIELD_STEP, 0);
}

field_reading bullet_cars_read(const bullet_cars *cars, int car) {
    const btRigidBody &body = *cars->bodies[car + 1];
    const btVector3 &at = body.getWorldTransform().getOrigin();
    return {{at.x(), at.y(), at.z()},
            body.getLinearVelocity().length(),
            body.getWorldTransform().getBasis()[1][1]};
}
