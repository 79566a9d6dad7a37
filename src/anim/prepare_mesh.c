// Turns a primitive's vertices into packets.
#include <stdlib.h>
#include <string.h>

#include "rig.h"

// Writing a packet's vertices to scattered places costs about as much as this many influences.
enum {
    SCATTER_COST = 3
};

typedef struct mesh_builder {
    reel_rig *rig;
    const reel_primitive *source;
    int target_count;
    anim_primitive *primitive;
    anim_packet *packets;
    // For each joint, the last influence that was made for it.
    int *latest;
    int joint_count;
    reel_error *error;
} mesh_builder;

typedef struct vertex_key {
    // The joints that it follows, lowest first, as far as they fit.
    uint64_t joints;
    int vertex;
} vertex_key;

static int vertex_at(const anim_primitive *primitive, int packet, int lane) {
    int index = packet * ROW_LANES + lane;
    index = index < primitive->vertex_count ? index : primitive->vertex_count - 1;
    return primitive->order ? primitive->order[index] : index;
}

// Lists each packet's joints in `influences`, unless it is NULL, and returns how many there are.
static int list_influences(mesh_builder *builder, anim_influence *influences) {
    const reel_primitive *source = builder->source;
    for (int joint = 0; joint < builder->joint_count; joint++)
        builder->latest[joint] = -1;
    int count = 0;
    for (int packet = 0; packet < builder->primitive->packet_count; packet++) {
        for (int lane = 0; lane < ROW_LANES; lane++) {
            size_t first = (size_t)vertex_at(builder->primitive, packet, lane) * source->influences;
            for (size_t i = first; i < first + source->influences; i++) {
                if (source->weights[i] == 0)
                    continue;
                int *latest = &builder->latest[source->joints[i]];
                if (*latest < builder->packets[packet].first_influence)
                    *latest = count++;
                if (influences) {
                    influences[*latest].joint = source->joints[i];
                    influences[*latest].weights[lane] += source->weights[i];
                }
            }
        }
        builder->packets[packet + 1].first_influence = count;
    }
    return count;
}

static vertex_key key_of(const reel_primitive *source, int vertex) {
    const uint16_t *joints = source->joints + (size_t)vertex * source->influences;
    const float *weights = source->weights + (size_t)vertex * source->influences;
    vertex_key key = {.vertex = vertex};
    int previous = -1;
    for (int place = 0; place < 4; place++) {
        int lowest = UINT16_MAX;
        for (int i = 0; i < source->influences; i++)
            if (weights[i] != 0 && joints[i] > previous && joints[i] < lowest)
                lowest = joints[i];
        key.joints = key.joints << 16 | (uint64_t)lowest;
        previous = lowest;
    }
    return key;
}

static int compare_keys(const void *left, const void *right) {
    const vertex_key *a = left;
    const vertex_key *b = right;
    if (a->joints != b->joints)
        return a->joints < b->joints ? -1 : 1;
    return a->vertex - b->vertex;
}

static int *order_by_joints(mesh_builder *builder) {
    int count = builder->source->vertex_count;
    int *order = anim_rig_alloc(builder->rig, count, sizeof *order, builder->error);
    if (!order)
        return NULL;
    vertex_key *keys = calloc(count, sizeof *keys);
    if (!keys) {
        reel_fail(builder->error, "out of memory");
        return NULL;
    }
    for (int vertex = 0; vertex < count; vertex++)
        keys[vertex] = key_of(builder->source, vertex);
    qsort(keys, count, sizeof *keys, compare_keys);
    for (int i = 0; i < count; i++)
        order[i] = keys[i].vertex;
    free(keys);
    return order;
}

// Sorts the vertices by their joints if the model's order mixes too many in each packet.
static bool choose_order(mesh_builder *builder) {
    anim_primitive *primitive = builder->primitive;
    int affordable = list_influences(builder, NULL) - SCATTER_COST * primitive->packet_count;
    if (affordable <= primitive->packet_count)
        return true;
    primitive->order = order_by_joints(builder);
    if (!primitive->order)
        return false;
    if (list_influences(builder, NULL) >= affordable)
        primitive->order = NULL;
    return true;
}

static bool pack_influences(mesh_builder *builder) {
    const reel_primitive *source = builder->source;
    size_t total = (size_t)source->vertex_count * source->influences;
    if (total == 0)
        return true;
    builder->joint_count = 1;
    for (size_t i = 0; i < total; i++)
        if (source->joints[i] >= builder->joint_count)
            builder->joint_count = source->joints[i] + 1;
    builder->latest = calloc(builder->joint_count, sizeof(int));
    if (!builder->latest)
        return reel_fail(builder->error, "out of memory");
    if (!choose_order(builder))
        return false;
    anim_influence *influences = anim_rig_alloc(builder->rig, list_influences(builder, NULL),
                                                sizeof *influences, builder->error);
    if (!influences)
        return false;
    list_influences(builder, influences);
    builder->primitive->influences = influences;
    return true;
}

// Fills three rows with a packet's vectors, which may be NULL, and says whether any is not zero.
static bool pack_vectors(const anim_primitive *primitive, int packet, const reel_vec3 *vectors,
                         float rows[3][ROW_LANES]) {
    bool any = false;
    for (int lane = 0; vectors && lane < ROW_LANES; lane++) {
        reel_vec3 vector = vectors[vertex_at(primitive, packet, lane)];
        rows[0][lane] = vector.x;
        rows[1][lane] = vector.y;
        rows[2][lane] = vector.z;
        any |= vector.x != 0 || vector.y != 0 || vector.z != 0;
    }
    return any;
}

static const anim_row *pack_attribute(mesh_builder *builder, const reel_vec3 *vectors) {
    int count = builder->primitive->packet_count;
    anim_row *rows = anim_rig_alloc(builder->rig, count, 3 * sizeof *rows, builder->error);
    for (int packet = 0; rows && packet < count; packet++) {
        float packed[3][ROW_LANES];
        pack_vectors(builder->primitive, packet, vectors, packed);
        memcpy(rows + (size_t)packet * 3, packed, sizeof packed);
    }
    return rows;
}

// Lists what moves each packet in `morphs`, unless it is NULL, and returns how many there are.
static int list_morphs(mesh_builder *builder, anim_morph *morphs) {
    const anim_primitive *primitive = builder->primitive;
    int count = 0;
    for (int packet = 0; packet < primitive->packet_count; packet++) {
        for (int target = 0; target < builder->target_count; target++) {
            const reel_morph_target *offsets = &builder->source->targets[target];
            anim_morph morph = {.target = target};
            bool moves = pack_vectors(primitive, packet, offsets->positions, morph.positions);
            moves |= pack_vectors(primitive, packet, offsets->normals, morph.normals);
            if (moves && morphs)
                morphs[count] = morph;
            count += moves;
        }
        builder->packets[packet + 1].first_morph = count;
    }
    return count;
}

static bool pack_vertices(mesh_builder *builder) {
    const reel_primitive *source = builder->source;
    anim_primitive *primitive = builder->primitive;
    primitive->positions = pack_attribute(builder, source->positions);
    primitive->normals = source->normals ? pack_attribute(builder, source->normals) : NULL;
    if (!primitive->positions || (source->normals && !primitive->normals))
        return false;
    anim_morph *morphs =
        anim_rig_alloc(builder->rig, list_morphs(builder, NULL), sizeof *morphs, builder->error);
    if (!morphs)
        return false;
    list_morphs(builder, morphs);
    primitive->morphs = morphs;
    return true;
}

bool anim_prepare_primitive(reel_rig *rig, const reel_primitive *source, int target_count,
                            anim_primitive *primitive, reel_error *error) {
    mesh_builder builder = {rig, source, target_count, primitive, .error = error};
    primitive->vertex_count = source->vertex_count;
    primitive->packet_count = anim_rows_for(source->vertex_count);
    builder.packets = anim_rig_alloc(rig, primitive->packet_count + 1, sizeof(anim_packet), error);
    primitive->packets = builder.packets;
    bool prepared = builder.packets && pack_influences(&builder) && pack_vertices(&builder);
    free(builder.latest);
    return prepared;
}
