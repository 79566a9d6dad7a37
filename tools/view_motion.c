#include "view_motion.h"

#include <stdlib.h>

#define PAINTED_MESH "view:weights"

enum {
    TICKS_BETWEEN_GHOSTS = 6
};

// Neighbouring numbers get colours that are far apart.
static reel_color color_of(int number) {
    double hue = number * 2.39996;
    return (reel_color){(float)(0.55 + 0.45 * reel_cos(hue)),
                        (float)(0.55 + 0.45 * reel_cos(hue - 2.09)),
                        (float)(0.55 + 0.45 * reel_cos(hue + 2.09)), 1};
}

// From blue through green to red.
static reel_color heat_of(float weight) {
    return (reel_color){reel_clamp(4 * weight - 2, 0.05f, 1),
                        reel_clamp(2 - fabsf(4 * weight - 2), 0.1f, 1),
                        reel_clamp(2 - 4 * weight, 0.05f, 0.9f), 1};
}

static void drop_entity(reel_world *world, reel_entity *entity) {
    if (entity->id)
        reel_entity_remove(world, *entity);
    *entity = (reel_entity){0};
}

// The oldest ghost takes the present pose, and holds it.
static void leave_ghost(reel_world *world, motion_view *view, reel_entity model,
                        const reel_node_motion *nodes, int count) {
    int newest = view->ghost_ticks / TICKS_BETWEEN_GHOSTS % VIEW_GHOSTS;
    reel_driven_node *held = calloc(count, sizeof *held);
    for (int node = 0; held && node < count; node++)
        held[node] =
            (reel_driven_node){node, 1, nodes[node].place.position, nodes[node].place.rotation};
    if (!view->ghosts[newest].id)
        view->ghosts[newest] =
            reel_spawn(world, &(reel_entity_def){.model = reel_entity_model(world, model),
                                                 .glow = {0.25f, 0.5f, 0.9f, 1},
                                                 .no_shadow = true});
    if (held)
        reel_entity_drive(world, view->ghosts[newest], held, count);
    free(held);
    // Without a jump, the picture would glide from the pose that it had.
    reel_entity_teleport(world, view->ghosts[newest], reel_entity_position(world, model));
    for (int age = 0; age < VIEW_GHOSTS; age++) {
        reel_entity ghost = view->ghosts[(newest - age + VIEW_GHOSTS) % VIEW_GHOSTS];
        if (ghost.id)
            reel_entity_set_color(world, ghost,
                                  (reel_color){0.6f, 0.8f, 1, 0.4f - 0.07f * (float)age});
    }
}

// The chosen node, or a humanoid's head and limbs, or else the ends of the first branches.
static int find_trailed(const motion_view *view, const reel_rig *rig, int *nodes) {
    static const reel_body_part ends[VIEW_TRAILS] = {
        REEL_BODY_PART_HEAD, REEL_BODY_PART_LEFT_HAND, REEL_BODY_PART_RIGHT_HAND,
        REEL_BODY_PART_LEFT_FOOT, REEL_BODY_PART_RIGHT_FOOT};
    const reel_model *model = reel_rig_model(rig);
    const reel_humanoid *body = reel_rig_humanoid(rig);
    int count = 0;
    if (view->chosen > 0) {
        nodes[count++] = view->chosen - 1;
    } else if (body) {
        for (; count < VIEW_TRAILS; count++)
            nodes[count] = body->nodes[ends[count] - (body->nodes[ends[count]] < 0)];
    } else {
        for (int node = 0; node < model->node_count && count < VIEW_TRAILS; node++)
            if (model->nodes[node].skin < 0 &&
                (node + 1 == model->node_count || model->nodes[node + 1].parent != node))
                nodes[count++] = node;
    }
    return count;
}

static void draw_trails(reel_world *world, motion_view *view, const reel_rig *rig,
                        const reel_node_motion *nodes) {
    int trailed[VIEW_TRAILS], count = find_trailed(view, rig, trailed), now = view->trail_ticks++;
    for (int i = 0; i < count; i++) {
        reel_vec3 *trail = view->trails[i];
        trail[now % VIEW_TRAIL_TICKS] = nodes[trailed[i]].place.position;
        for (int tick = now; tick > 0 && tick > now - VIEW_TRAIL_TICKS + 1; tick--)
            reel_debug_line(world, trail[tick % VIEW_TRAIL_TICKS],
                            trail[(tick - 1) % VIEW_TRAIL_TICKS], color_of(i));
    }
}

static void draw_skeleton(reel_world *world, const reel_model *model,
                          const reel_node_motion *nodes) {
    for (int node = 0; node < model->node_count; node++)
        if (model->nodes[node].parent >= 0 && model->nodes[node].mesh < 0)
            reel_debug_line(world, nodes[model->nodes[node].parent].place.position,
                            nodes[node].place.position, color_of(model->nodes[node].parent));
}

// A mesh without a skin follows its own node alone.
static reel_color vertex_color(const reel_model *model, int node, const reel_primitive *primitive,
                               int vertex, int chosen) {
    int skin = model->nodes[node].skin, count = skin < 0 ? 0 : primitive->influences;
    if (count == 0)
        return chosen < 0 ? color_of(node)
                          : heat_of(node == chosen || model->nodes[node].parent == chosen);
    reel_color mixed = {.a = 1};
    float pull = 0;
    for (size_t at = (size_t)vertex * count; at < (size_t)(vertex + 1) * count; at++) {
        int joint = model->skins[skin].joints[primitive->joints[at]];
        float weight = primitive->weights[at];
        reel_color own = color_of(joint);
        mixed = (reel_color){reel_min(mixed.r + own.r * weight, 1),
                             reel_min(mixed.g + own.g * weight, 1),
                             reel_min(mixed.b + own.b * weight, 1), 1};
        pull += joint == chosen ? weight : 0;
    }
    return chosen < 0 ? mixed : heat_of(pull);
}

// Appends the colours and triangles of all meshes, in the order of `reel_entity_mesh_vertices`.
static void paint_meshes(const reel_model *model, int chosen, reel_bytes *colors,
                         reel_bytes *indices) {
    for (int node = 0; node < model->node_count; node++) {
        const reel_mesh *mesh =
            model->nodes[node].mesh < 0 ? NULL : &model->meshes[model->nodes[node].mesh];
        for (int part = 0; mesh && part < mesh->primitive_count; part++) {
            const reel_primitive *primitive = &mesh->primitives[part];
            uint32_t first = (uint32_t)(colors->size / sizeof(reel_color));
            for (int i = 0;
                 primitive->topology == REEL_TOPOLOGY_TRIANGLES && i < primitive->index_count; i++)
                reel_bytes_append(indices, &(uint32_t){first + primitive->indices[i]},
                                  sizeof first);
            for (int vertex = 0; vertex < primitive->vertex_count; vertex++) {
                reel_color color = vertex_color(model, node, primitive, vertex, chosen);
                reel_bytes_append(colors, &color, sizeof color);
            }
        }
    }
}

static void draw_weights(reel_world *world, motion_view *view, reel_entity model) {
    reel_bytes colors = {0}, indices = {0};
    paint_meshes(reel_rig_model(reel_entity_rig(world, model)), view->chosen - 1, &colors,
                 &indices);
    int count = (int)(colors.size / sizeof(reel_color));
    reel_vec3 *positions = calloc(count + 1, sizeof *positions);
    if (positions && indices.size > 0 && !colors.failed && !indices.failed) {
        reel_entity_mesh_vertices(world, model, NULL, positions, count);
        reel_define_mesh(world, PAINTED_MESH,
                         &(reel_mesh_def){positions, count, (const uint32_t *)indices.data,
                                          (int)(indices.size / sizeof(uint32_t)),
                                          .colors = (const reel_color *)colors.data,
                                          .color_count = count, .double_sided = true});
        if (!view->painted.id)
            view->painted = reel_spawn(world, &(reel_entity_def){.model = PAINTED_MESH});
    }
    free(positions);
    reel_bytes_free(&colors);
    reel_bytes_free(&indices);
}

static void choose_node(reel_world *world, motion_view *view, const reel_model *model) {
    const char **names = calloc(model->node_count + 1, sizeof *names);
    if (!names)
        return;
    names[0] = "All";
    for (int node = 0; node < model->node_count; node++)
        names[node + 1] = model->nodes[node].name[0] ? model->nodes[node].name : "(no name)";
    int chosen = reel_ui_choice(world, "Bone", view->chosen, names, model->node_count + 1);
    view->trail_ticks = chosen == view->chosen ? view->trail_ticks : 0;
    view->chosen = chosen;
    free(names);
}

static void take_switches(reel_world *world, motion_view *view, bool has_window) {
    const struct {
        const char *label, *key;
        bool *is_on;
    } switches[] = {{"Ghosts (G)", "key:g", &view->shows_ghosts},
                    {"Trails (T)", "key:t", &view->shows_trails},
                    {"Skeleton (S)", "key:s", &view->shows_skeleton},
                    {"Weights (W)", "key:w", &view->shows_weights}};
    for (int i = 0; i < REEL_COUNT(switches); i++) {
        *switches[i].is_on ^=
            !reel_ui_wants_keys(world) && reel_input_pressed(world, switches[i].key, 0);
        if (has_window)
            *switches[i].is_on = reel_ui_toggle(world, switches[i].label, *switches[i].is_on);
    }
}

static void draw_from_pose(reel_world *world, motion_view *view, reel_entity model,
                           const reel_rig *rig) {
    int count = reel_rig_model(rig)->node_count;
    reel_node_motion *nodes = calloc(count + 1, sizeof *nodes);
    if (nodes && count > 0 && reel_entity_read_pose(world, model, nodes)) {
        if (view->shows_ghosts && view->ghost_ticks % TICKS_BETWEEN_GHOSTS == 0)
            leave_ghost(world, view, model, nodes, count);
        if (view->shows_trails)
            draw_trails(world, view, rig, nodes);
        if (view->shows_skeleton)
            draw_skeleton(world, reel_rig_model(rig), nodes);
    }
    free(nodes);
}

void view_motion_draw(reel_world *world, motion_view *view, reel_entity model, bool has_window) {
    const reel_rig *rig = reel_entity_rig(world, model);
    if (!rig)
        return;
    view->chosen = view->chosen > reel_rig_model(rig)->node_count ? 0 : view->chosen;
    take_switches(world, view, has_window);
    if (has_window && (view->shows_trails || view->shows_weights))
        choose_node(world, view, reel_rig_model(rig));

    if (view->shows_ghosts || view->shows_trails || view->shows_skeleton)
        draw_from_pose(world, view, model, rig);
    view->ghost_ticks = view->shows_ghosts ? view->ghost_ticks + 1 : 0;
    view->trail_ticks = view->shows_trails ? view->trail_ticks : 0;
    for (int i = 0; !view->shows_ghosts && i < VIEW_GHOSTS; i++)
        drop_entity(world, &view->ghosts[i]);
    if (view->shows_weights)
        draw_weights(world, view, model);
    else
        drop_entity(world, &view->painted);
    reel_entity_set_visible(world, model, !view->painted.id);
    reel_entity_set_color(world, model, (reel_color){1, 1, 1, view->shows_skeleton ? 0.35f : 1});
}
