// The built-in shapes. Round ones are a profile turned about Y.
#include <stdlib.h>

#include <reel/model.h>

enum {
    SEGMENTS = 32,     // Around Y.
    TUBE_STEPS = 16,   // Around a torus's tube.
    QUARTER_STEPS = 8, // From a pole to the equator.
    MAX_RINGS = 2 * QUARTER_STEPS + 2,
    MAX_VERTICES = MAX_RINGS * (SEGMENTS + 1),
};

#define SMALLEST_SIZE 1e-6f
#define LARGEST_SIZE 1e6f

typedef struct shape_builder {
    reel_vec3 half_size;
    int vertex_count, index_count;
    reel_vec3 positions[MAX_VERTICES], normals[MAX_VERTICES];
    reel_vec2 uvs[MAX_VERTICES];
    uint32_t indices[MAX_VERTICES * 6];
} shape_builder;

// A point of a profile, as distance from the axis and height, in a cube from -1 to 1.
typedef struct ring {
    reel_vec2 point, normal;
    float v;
} ring;

// The cosine and sine, exact at quarter turns, so that shapes fill their box and seams close.
static reel_vec2 around(int step, int steps) {
    static const reel_vec2 quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (step * 4 % steps == 0)
        return quarters[step * 4 / steps % 4];
    double angle = 2 * REEL_PI * step / steps;
    return (reel_vec2){(float)reel_cos(angle), (float)reel_sin(angle)};
}

// Stretches the cube from -1 to 1 to the shape's size; normals stretch inversely.
static void add_vertex(shape_builder *shape, reel_vec3 position, reel_vec3 normal, reel_vec2 uv) {
    reel_vec3 half = shape->half_size;
    int index = shape->vertex_count++;
    shape->positions[index] = reel_vec3_mul(position, half);
    shape->normals[index] = reel_v3(normal.x / half.x, normal.y / half.y, normal.z / half.z);
    shape->uvs[index] = uv;
}

static void add_triangle(shape_builder *shape, int first, int second, int third) {
    shape->indices[shape->index_count++] = first;
    shape->indices[shape->index_count++] = second;
    shape->indices[shape->index_count++] = third;
}

// A square that shows a whole texture the right way up.
static void add_face(shape_builder *shape, reel_vec3 normal, reel_vec3 up, float distance) {
    static const reel_vec2 corners[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    reel_vec3 right = reel_vec3_cross(up, normal), centre = reel_vec3_scale(normal, distance);
    int first = shape->vertex_count;
    for (int i = 0; i < 4; i++) {
        reel_vec3 side = reel_vec3_add_scaled(centre, right, 2 * corners[i].x - 1);
        add_vertex(shape, reel_vec3_add_scaled(side, up, 1 - 2 * corners[i].y), normal, corners[i]);
    }
    add_triangle(shape, first, first + 1, first + 2);
    add_triangle(shape, first, first + 2, first + 3);
}

static void add_box(shape_builder *shape) {
    static const reel_vec3 sides[] = {{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}};
    for (int i = 0; i < REEL_COUNT(sides); i++)
        add_face(shape, sides[i], reel_v3(0, 1, 0), 1);
    add_face(shape, reel_v3(0, 1, 0), reel_v3(0, 0, -1), 1);
    add_face(shape, reel_v3(0, -1, 0), reel_v3(0, 0, 1), 1);
}

// Rings run downwards on the outside. The texture's seam is at the back, and its middle faces +Z.
static void add_lathe(shape_builder *shape, const ring *rings, int count) {
    int first = shape->vertex_count;
    for (const ring *at = rings; at < rings + count; at++) {
        // A tip has a vertex for each triangle, which looks out from that triangle's middle.
        int shift = at->point.x == 0;
        for (int step = 0; step <= SEGMENTS; step++) {
            int half_steps = 2 * step + (step < SEGMENTS ? shift : 0);
            reel_vec2 turn = around(half_steps, 2 * SEGMENTS);
            add_vertex(shape, reel_v3(-turn.y * at->point.x, at->point.y, -turn.x * at->point.x),
                       reel_v3(-turn.y * at->normal.x, at->normal.y, -turn.x * at->normal.x),
                       (reel_vec2){(float)half_steps / (2 * SEGMENTS), at->v});
        }
    }
    for (int row = 0; row + 1 < count; row++) {
        reel_vec2 top = rings[row].point, bottom = rings[row + 1].point;
        for (int step = 0; step < SEGMENTS; step++) {
            int upper = first + row * (SEGMENTS + 1) + step, lower = upper + SEGMENTS + 1;
            if (bottom.x > 0)
                add_triangle(shape, upper, lower, lower + 1);
            if (top.x > 0)
                add_triangle(shape, upper, bottom.x > 0 ? lower + 1 : lower, upper + 1);
        }
    }
}

// Closes the top (1) or the bottom (-1), with the texture lying flat as on a box.
static void add_cap(shape_builder *shape, float side) {
    int centre = shape->vertex_count;
    reel_vec3 normal = {0, side, 0};
    add_vertex(shape, normal, normal, (reel_vec2){0.5f, 0.5f});
    for (int step = 0; step < SEGMENTS; step++) {
        reel_vec2 turn = around(step, SEGMENTS);
        add_vertex(shape, reel_v3(turn.y, side, turn.x * side), normal,
                   (reel_vec2){(1 + turn.y) / 2, (1 + turn.x) / 2});
        add_triangle(shape, centre, centre + 1 + step, centre + 1 + (step + 1) % SEGMENTS);
    }
}

// Each round end takes `end` of the half height, so 1 makes a sphere.
static void add_capsule(shape_builder *shape, float end) {
    ring rings[MAX_RINGS];
    int count = 0;
    float straight = 1 - end, quarter = end * (float)REEL_PI / 2;
    for (int lower = 0; lower < 2; lower++) {
        for (int step = lower && straight == 0; step <= QUARTER_STEPS; step++) {
            int arc = lower * QUARTER_STEPS + step;
            reel_vec2 turn = around(arc, 4 * QUARTER_STEPS);
            float drop = end * (1 - fabsf(turn.x));
            float travelled = quarter * arc / QUARTER_STEPS + 2 * straight * lower;
            rings[count++] = (ring){{turn.y, lower ? drop - 1 : 1 - drop},
                                    {turn.y * end, turn.x},
                                    travelled / (2 * quarter + 2 * straight)};
        }
    }
    add_lathe(shape, rings, count);
}

static void add_torus(shape_builder *shape, float tube) {
    ring rings[TUBE_STEPS + 1];
    for (int step = 0; step <= TUBE_STEPS; step++) {
        reel_vec2 turn = around(step, TUBE_STEPS);
        rings[step] = (ring){
            {1 - tube * (1 + turn.x), turn.y}, {-turn.x, turn.y * tube}, (float)step / TUBE_STEPS};
    }
    add_lathe(shape, rings, TUBE_STEPS + 1);
}

// One band of triangles would shade in visible facets, as each has its own normal at the tip.
static void add_cone(shape_builder *shape) {
    static const float drops[] = {0, 0.03f, 0.15f, 0.45f, 1};
    ring rings[REEL_COUNT(drops)];
    for (int i = 0; i < REEL_COUNT(drops); i++)
        rings[i] = (ring){{drops[i], 1 - 2 * drops[i]}, {2, 1}, drops[i]};
    add_lathe(shape, rings, REEL_COUNT(drops));
    add_cap(shape, -1);
}

static void build(shape_builder *shape, reel_shape kind) {
    reel_vec3 half = shape->half_size;
    float radius = reel_min(half.x, half.z);
    switch (kind) {
    case REEL_SHAPE_BOX:
        add_box(shape);
        break;
    case REEL_SHAPE_SPHERE:
        add_capsule(shape, 1);
        break;
    case REEL_SHAPE_CAPSULE:
        add_capsule(shape, reel_min(radius / half.y, 1));
        break;
    case REEL_SHAPE_CYLINDER:
        add_lathe(shape, (ring[]){{{1, 1}, {1, 0}, 0}, {{1, -1}, {1, 0}, 1}}, 2);
        add_cap(shape, 1);
        add_cap(shape, -1);
        break;
    case REEL_SHAPE_CONE:
        add_cone(shape);
        break;
    case REEL_SHAPE_TORUS:
        // A tube too thick to leave a hole is made narrower than it is high.
        add_torus(shape, reel_min(half.y / radius, 0.4f));
        break;
    default:
        add_face(shape, reel_v3(0, 1, 0), reel_v3(0, 0, -1), 0);
    }
}

static bool is_valid_size(float size) {
    return size >= SMALLEST_SIZE && size <= LARGEST_SIZE;
}

reel_model *reel_model_from_shape(reel_shape shape, reel_vec3 size, reel_error *error) {
    if (shape <= REEL_SHAPE_NONE || shape > REEL_SHAPE_PLANE) {
        reel_fail(error, "shape: %d is not a shape", (int)shape);
        return NULL;
    }
    float height = shape == REEL_SHAPE_PLANE ? 1 : size.y;
    if (!is_valid_size(size.x) || !is_valid_size(height) || !is_valid_size(size.z)) {
        reel_fail(error, "size: each side must be from %g to %g m, not %g x %g x %g", SMALLEST_SIZE,
                  LARGEST_SIZE, size.x, size.y, size.z);
        return NULL;
    }
    shape_builder *builder = malloc(sizeof *builder);
    if (!builder) {
        reel_fail(error, "out of memory for a shape");
        return NULL;
    }
    builder->half_size = reel_v3(size.x / 2, height / 2, size.z / 2);
    builder->vertex_count = builder->index_count = 0;
    build(builder, shape);
    reel_mesh_def def = {.positions = builder->positions,
                         .position_count = builder->vertex_count,
                         .indices = builder->indices,
                         .index_count = builder->index_count,
                         .normals = builder->normals,
                         .normal_count = builder->vertex_count,
                         .uvs = builder->uvs,
                         .uv_count = builder->vertex_count};
    reel_model *model = reel_model_from_mesh(&def, error);
    free(builder);
    return model;
}
