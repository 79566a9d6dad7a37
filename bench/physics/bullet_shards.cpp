#include "bullet_shards.h"

#include <memory>
#include <vector>

#include <btBulletDynamicsCommon.h>

struct bullet_shards {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    std::vector<std::unique_ptr<btConvexHullShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
};

bullet_shards *bullet_shards_create(void) {
    return new bullet_shards;
}

void bullet_shards_destroy(bullet_shards *shards) {
    bullet_shards_clear(shards);
    delete shards;
}

void bullet_shards_add(bullet_shards *shards, const bullet_piece *pieces, int count) {
    for (const bullet_piece *piece = pieces; piece < pieces + count; piece++) {
        auto shape = std::make_unique<btConvexHullShape>(piece->points[0], piece->point_count,
                                                         sizeof piece->points[0]);
        // The default margin of four centimetres is thicker than the glass.
        shape->setMargin(0.002f);
        btVector3 inertia;
        shape->calculateLocalInertia(piece->mass, inertia);
        btRigidBody::btRigidBodyConstructionInfo info(piece->mass, nullptr, shape.get(), inertia);
        info.m_startWorldTransform.setOrigin(
            btVector3(piece->position[0], piece->position[1], piece->position[2]));
        auto body = std::make_unique<btRigidBody>(info);
        // As in Reel, shards do not meet each other.
        shards->world.addRigidBody(body.get(), btBroadphaseProxy::DebrisFilter,
                                   btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::DebrisFilter);
        shards->shapes.push_back(std::move(shape));
        shards->bodies.push_back(std::move(body));
    }
}

void bullet_shards_clear(bullet_shards *shards) {
    for (const auto &body : shards->bodies)
        shards->world.removeRigidBody(body.get());
    shards->bodies.clear();
    shards->shapes.clear();
}
