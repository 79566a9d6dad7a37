// Meshes, with their skins and morph targets. Assimp has one mesh for each material of a node.
#include "scene.h"

#include <string.h>

enum {
    MOST_INFLUENCES = 64
};

static reel_vec3 *copy_vectors(importer *in, const struct aiVector3D *vectors, int count,
                               const reel_vec3 *minus) {
    reel_vec3 *copy = vectors ? import_alloc(in, (size_t)count, sizeof *copy) : NULL;
    for (int i = 0; copy && i < count; i++)
        copy[i] = reel_vec3_sub(import_vector(in, vectors[i]), minus ? minus[i] : reel_v3(0, 0, 0));
    return copy;
}

static void copy_vertices(importer *in, const struct aiMesh *from, reel_primitive *primitive) {
    int count = primitive->vertex_count = (int)from->mNumVertices;
    primitive->positions = copy_vectors(in, from->mVertices, count, NULL);
    primitive->normals = copy_vectors(in, from->mNormals, count, NULL);
    for (int i = 0; primitive->normals && i < count; i++) {
        reel_vec3 normal = reel_vec3_normalize(primitive->normals[i]);
        primitive->normals[i] = reel_vec3_length(normal) > 0 ? normal : reel_v3(0, 1, 0);
    }
    for (int set = 0; set < REEL_COUNT(primitive->uvs) && from->mTextureCoords[set]; set++) {
        primitive->uvs[set] = import_alloc(in, (size_t)count, sizeof(reel_vec2));
        for (int i = 0; primitive->uvs[set] && i < count; i++) {
            reel_vec3 uv = import_vector(in, from->mTextureCoords[set][i]);
            primitive->uvs[set][i] = (reel_vec2){uv.x, uv.y};
        }
    }
    primitive->colors =
        from->mColors[0] ? import_alloc(in, (size_t)count, sizeof(reel_vec4)) : NULL;
    for (int i = 0; primitive->colors && i < count; i++) {
        const struct aiColor4D *color = &from->mColors[0][i];
        primitive->colors[i] = reel_color_to_linear(
            (reel_color){reel_clamp(color->r, 0, 1), reel_clamp(color->g, 0, 1),
                         reel_clamp(color->b, 0, 1), reel_clamp(color->a, 0, 1)});
    }
    if (primitive->positions)
        primitive->bounds = model_bounds_of_points(primitive->positions, count);
}

static void copy_triangles(importer *in, const struct aiMesh *from, reel_primitive *primitive) {
    primitive->indices = import_alloc(in, 3 * (size_t)from->mNumFaces, sizeof(uint32_t));
    for (unsigned face = 0; primitive->indices && face < from->mNumFaces; face++) {
        for (int corner = 0; corner < 3 && from->mFaces[face].mNumIndices == 3; corner++)
            primitive->indices[primitive->index_count++] = from->mFaces[face].mIndices[corner];
    }
}

static int find_joint(importer *in, reel_skin *skin, const struct aiBone *bone) {
    int node = reel_model_find_node(in->model, bone->mName.data), joint = 0;
    while (joint < skin->joint_count && skin->joints[joint] != node)
        joint++;
    if (node < 0 || joint > UINT16_MAX)
        in->problem = import_name(in, "a mesh follows a joint that the file does not have");
    if (joint == skin->joint_count) {
        skin->joints[skin->joint_count++] = node;
        skin->inverse_binds[joint] = import_matrix(&bone->mOffsetMatrix);
    }
    return joint;
}

static void copy_weights(importer *in, const struct aiMesh *from, reel_skin *skin,
                         reel_primitive *primitive) {
    int *counts = model_alloc(in->scratch, from->mNumVertices, sizeof *counts), most = 1;
    for (unsigned i = 0; counts && i < from->mNumBones; i++) {
        for (unsigned weight = 0; weight < from->mBones[i]->mNumWeights; weight++) {
            int count = ++counts[from->mBones[i]->mWeights[weight].mVertexId];
            most = count > most && count <= MOST_INFLUENCES ? count : most;
        }
    }
    if (!counts || !model_make_influences(in->model, primitive, most))
        in->problem = "out of memory";
    for (unsigned i = 0; i < from->mNumBones && !in->problem; i++) {
        const struct aiBone *bone = from->mBones[i];
        int joint = find_joint(in, skin, bone);
        for (unsigned weight = 0; weight < bone->mNumWeights; weight++)
            model_add_influence(primitive, (int)bone->mWeights[weight].mVertexId, joint,
                                reel_clamp(bone->mWeights[weight].mWeight, 0, 1e6f));
    }
    if (!in->problem)
        model_normalize_influences(primitive);
}

static void copy_targets(importer *in, const struct aiMesh *from, reel_mesh *mesh,
                         reel_primitive *primitive) {
    primitive->targets = import_alloc(in, (size_t)mesh->target_count, sizeof(reel_morph_target));
    for (int i = 0; i < mesh->target_count && i < (int)from->mNumAnimMeshes && !in->problem; i++) {
        const struct aiAnimMesh *target = from->mAnimMeshes[i];
        // FBX has the name of the channel before that of the shape.
        const char *dot = strrchr(target->mName.data, '.');
        bool is_doubled = dot && strstr(target->mName.data, dot + 1) == target->mName.data;
        mesh->target_names[i] = import_name(in, is_doubled ? dot + 1 : target->mName.data);
        if (target->mNumVertices == from->mNumVertices)
            primitive->targets[i].positions =
                copy_vectors(in, target->mVertices, primitive->vertex_count, primitive->positions);
    }
}

static void add_mesh(importer *in, reel_node *node, const struct aiNode *origin) {
    reel_model *model = in->model;
    reel_mesh mesh = {node->name};
    size_t bone_count = 0;
    for (unsigned i = 0; i < origin->mNumMeshes; i++) {
        const struct aiMesh *from = in->scene->mMeshes[origin->mMeshes[i]];
        bone_count += from->mNumBones;
        if ((int)from->mNumAnimMeshes > mesh.target_count)
            mesh.target_count = (int)from->mNumAnimMeshes;
    }
    reel_skin skin = {0, import_alloc(in, bone_count, sizeof(int)),
                      import_alloc(in, bone_count, sizeof(reel_mat4))};
    mesh.primitives = import_alloc(in, origin->mNumMeshes, sizeof(reel_primitive));
    mesh.target_names = (const char **)import_alloc(in, (size_t)mesh.target_count, sizeof(char *));
    for (int i = 0; i < mesh.target_count && !in->problem; i++)
        mesh.target_names[i] = "";
    for (unsigned i = 0; i < origin->mNumMeshes && !in->problem; i++) {
        const struct aiMesh *from = in->scene->mMeshes[origin->mMeshes[i]];
        reel_primitive primitive = {.material = (int)from->mMaterialIndex};
        copy_vertices(in, from, &primitive);
        copy_triangles(in, from, &primitive);
        if (from->mNumBones > 0 && !in->problem)
            copy_weights(in, from, &skin, &primitive);
        copy_targets(in, from, &mesh, &primitive);
        import_weld(in, &primitive, mesh.target_count);
        if (primitive.index_count > 0)
            mesh.primitives[mesh.primitive_count++] = primitive;
    }
    if (mesh.primitive_count == 0)
        return;
    node->mesh = model->mesh_count;
    model->meshes[model->mesh_count++] = mesh;
    if (skin.joint_count > 0) {
        node->skin = model->skin_count;
        model->skins[model->skin_count++] = skin;
    }
}

// Whether a node only holds a skeleton, as Blender's armature does.
static bool is_holder(const reel_node *node) {
    return node->parent == 1 &&
           (fabsf(node->rest.scale.x - 1) > 1e-3f || strstr(node->name, "Armature"));
}

// Assimp names only the joints that have weights, and none in a file that has only clips. One more
// skin, which bends nothing, lists whole skeletons.
static void add_skeleton(importer *in) {
    reel_model *model = in->model;
    size_t room = (size_t)model->node_count;
    bool *is_rigged = import_alloc(in, room, sizeof *is_rigged);
    reel_skin skin = {0, import_alloc(in, room, sizeof(int)),
                      import_alloc(in, room, sizeof(reel_mat4))};
    if (in->problem)
        return;
    for (int i = 0; i < model->skin_count; i++) {
        for (int node = model->skins[i].joints[0]; node > 1; node = model->nodes[node].parent)
            is_rigged[node] = true;
    }
    for (int i = 2; i < model->node_count; i++) {
        const reel_node *node = &model->nodes[i];
        is_rigged[i] |= is_rigged[node->parent] || model->mesh_count == 0;
        size_t length = strlen(node->name);
        if (!is_rigged[i] || node->mesh >= 0 || is_holder(node) ||
            (length > 4 && strcmp(node->name + length - 4, "_end") == 0))
            continue;
        skin.inverse_binds[skin.joint_count] = model_invert(&node->rest_matrix);
        skin.joints[skin.joint_count++] = i;
    }
    if (skin.joint_count > 0)
        model->skins[model->skin_count++] = skin;
}

void import_meshes(importer *in) {
    reel_model *model = in->model;
    model->meshes = import_alloc(in, (size_t)model->node_count, sizeof(reel_mesh));
    model->skins = import_alloc(in, (size_t)model->node_count, sizeof(reel_skin));
    // The first node that shows each of Assimp's meshes.
    int *users = import_alloc(in, in->scene->mNumMeshes, sizeof *users);
    for (int i = 1; i < model->node_count && !in->problem; i++) {
        const struct aiNode *origin = in->origins[i];
        reel_node *node = &model->nodes[i];
        if (origin->mNumMeshes == 0)
            continue;
        int user = users[origin->mMeshes[0]];
        if (user && in->origins[user]->mNumMeshes == origin->mNumMeshes) {
            node->mesh = model->nodes[user].mesh;
            node->skin = model->nodes[user].skin;
        } else {
            add_mesh(in, node, origin);
            users[origin->mMeshes[0]] = i;
        }
        node->first_weight = model->weight_count;
        model->weight_count += node->mesh < 0 ? 0 : model->meshes[node->mesh].target_count;
    }
    model->weights = import_alloc(in, (size_t)model->weight_count, sizeof(float));
    add_skeleton(in);
}
