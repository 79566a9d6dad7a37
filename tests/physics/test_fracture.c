// Fracture patterns: pieces that are convex, lie in the pane, add up to it and do not overlap cover
// it exactly.
#include <reel/fracture.h>
#include <reel/hash.h>
#include <reel/memory.h>
#include <reel/random.h>

#include "testing.h"

// Corners are floats: as a share of the pane's reach, they are this near to where they belong.
#define ROUNDING 2e-6

// How far a point is to the left of an edge of an outline.
static double left_of(const reel_vec2 *corners, int count, int edge, reel_vec2 point) {
    reel_vec2 from = corners[edge];
    reel_vec2 to = corners[(edge + 1) % count];
    double x = (double)to.x - from.x;
    double y = (double)to.y - from.y;
    return (x * ((double)point.y - from.y) - y * ((double)point.x - from.x)) / sqrt(x * x + y * y);
}

static double depth_in(const reel_vec2 *corners, int count, reel_vec2 point) {
    double depth = INFINITY;
    for (int edge = 0; edge < count; edge++)
        depth = fmin(depth, left_of(corners, count, edge, point));
    return depth;
}

static double area_of(const reel_vec2 *corners, int count) {
    double area = 0;
    for (int i = 0, last = count - 1; i < count; last = i++)
        area +=
            ((double)corners[last].x * corners[i].y - (double)corners[i].x * corners[last].y) / 2;
    return area;
}

static double reach_of(const reel_pane *pane) {
    return fmaxf(fmaxf(-pane->low.x, pane->high.x), fmaxf(-pane->low.y, pane->high.y));
}

// The least by which `other` reaches over one of the piece's edges.
static double intrusion(const reel_piece *piece, const reel_piece *other) {
    double least = INFINITY;
    for (int edge = 0; edge < piece->corner_count && least > 0; edge++) {
        double most = -INFINITY;
        for (int i = 0; i < other->corner_count; i++)
            most =
                fmax(most, left_of(piece->corners, piece->corner_count, edge, other->corners[i]));
        least = fmin(least, most);
    }
    return least;
}

// Checks all but the total area, which it returns.
static double check_pieces(const reel_fracture *fracture, const reel_pane *pane) {
    double slack = ROUNDING * reach_of(pane);
    double total = 0;
    for (int i = 0; i < fracture->piece_count; i++) {
        const reel_piece *piece = &fracture->pieces[i];
        int count = piece->corner_count;
        assert_in_range(count, 3, REEL_MAX_PIECE_CORNERS);
        double area = area_of(piece->corners, count);
        assert_true(piece->area > 0);
        assert_near(piece->area, area, 1e-6 * area + slack * slack);
        assert_true(depth_in(piece->corners, count, piece->center) > -slack);
        for (int corner = 0; corner < count; corner++) {
            reel_vec2 chord[] = {piece->corners[(corner + 2) % count], piece->corners[corner]};
            assert_true(left_of(chord, 2, 0, piece->corners[(corner + 1) % count]) > -slack);
            assert_true(depth_in(pane->corners, pane->corner_count, piece->corners[corner]) >
                        -slack);
        }
        for (const reel_piece *other = fracture->pieces; other < piece; other++)
            assert_true(intrusion(piece, other) < slack || intrusion(other, piece) < slack);
        total += area;
    }
    return total;
}

// Corners on a stretched, turned and shifted circle; or a plain rectangle.
static reel_pane random_pane(reel_rng *rng) {
    float width = powf(10, reel_rng_range(rng, -1, 1));
    reel_vec2 size = {width, width * powf(10, reel_rng_range(rng, -1, 1))};
    int count = (int)reel_rng_int(rng, -8, REEL_MAX_PANE_CORNERS);
    reel_pane pane;
    if (count < 3) {
        assert_true(reel_pane_init_rectangle(&pane, size, NULL));
        return pane;
    }
    reel_vec2 corners[REEL_MAX_PANE_CORNERS];
    float turn = reel_rng_range(rng, 0, 7);
    float sweep = (count % 2 ? -1 : 1) * (count % 3 ? 2 : 1) * REEL_PI;
    for (int i = 0; i < count; i++) {
        float angle = sweep * ((float)i + reel_rng_range(rng, 0, 0.6f)) / (float)count;
        float x = size.x * (cosf(angle) + 0.7f);
        float y = size.y * sinf(angle);
        corners[i] = (reel_vec2){x * cosf(turn) - y * sinf(turn), x * sinf(turn) + y * cosf(turn)};
    }
    assert_true(reel_pane_init(&pane, corners, count, NULL));
    return pane;
}

// On a corner, on an edge, outside and inside, in turn.
static reel_vec2 random_impact(reel_rng *rng, const reel_pane *pane, int kind) {
    int corner = (int)reel_rng_int(rng, 0, pane->corner_count - 1);
    reel_vec2 from = pane->corners[corner];
    reel_vec2 to = pane->corners[(corner + (kind == 1 ? 1 : 2)) % pane->corner_count];
    float amount = kind == 0 ? 0 : kind == 2 ? -1 : reel_rng_range(rng, 0, 1);
    return (reel_vec2){reel_lerp(from.x, to.x, amount), reel_lerp(from.y, to.y, amount)};
}

static void a_thousand_shatters_cover_their_panes_exactly(void **state) {
    (void)state;
    reel_fracture fracture = {0};
    for (int seed = 0; seed < 500 * test_seeds(20); seed++) {
        reel_rng rng = {seed};
        reel_pane pane = random_pane(&rng);
        reel_fracture_def def = {random_impact(&rng, &pane, seed % 4), .seed = seed};
        def.pieces = (int)reel_rng_int(&rng, 4, 220);
        def.jaggedness = seed % 7 == 0 ? REEL_ZERO : seed % 7 == 1 ? 1 : 0;
        assert_true(reel_fracture_shatter(&fracture, &pane, &def, NULL));
        assert_near(check_pieces(&fracture, &pane) / pane.area, 1, 1e-5);
        assert_near(fracture.piece_count, def.pieces, def.pieces < 30 ? 8 : 2);
    }
    reel_fracture_free(&fracture);
}

static void pieces_grow_with_their_distance_from_the_impact(void **state) {
    (void)state;
    reel_pane pane;
    assert_true(reel_pane_init_rectangle(&pane, (reel_vec2){4, 4}, NULL));
    reel_fracture fracture = {0};
    assert_true(reel_fracture_shatter(&fracture, &pane, &(reel_fracture_def){{0.3f}, 4000}, NULL));
    assert_int_equal(fracture.piece_count, 4000);
    // With rings spaced exponentially, each doubling of the distance holds about as many pieces.
    int counts[4] = {0};
    for (int i = 0; i < fracture.piece_count; i++) {
        reel_vec2 center = fracture.pieces[i].center;
        int band = (int)floor(log2(hypot(center.x - 0.3, center.y) / 0.1));
        if (band >= 0 && band < REEL_COUNT(counts))
            counts[band]++;
    }
    for (int band = 1; band < REEL_COUNT(counts); band++)
        assert_near((double)counts[band] / counts[band - 1], 1.1, 0.3);
    reel_fracture_free(&fracture);
}

static void the_seed_alone_picks_the_pattern(void **state) {
    (void)state;
    reel_pane pane;
    assert_true(reel_pane_init_rectangle(&pane, (reel_vec2){2, 1}, NULL));
    reel_fracture fracture = {0};
    uint64_t hashes[3] = {0};
    for (int i = 0; i < 3; i++) {
        assert_true(
            reel_fracture_shatter(&fracture, &pane, &(reel_fracture_def){.seed = i % 2}, NULL));
        for (const reel_piece *piece = fracture.pieces;
             piece < fracture.pieces + fracture.piece_count; piece++)
            hashes[i] =
                reel_hash_bytes(hashes[i], piece->corners, piece->corner_count * sizeof(reel_vec2));
    }
    assert_int_not_equal(hashes[0], hashes[1]);
    assert_int_equal(hashes[0], hashes[2]);
    reel_fracture_free(&fracture);
}

static int count_cover(const reel_fracture *fracture, reel_vec2 point) {
    int count = 0;
    for (int i = 0; i < fracture->piece_count; i++)
        count += depth_in(fracture->pieces[i].corners, fracture->pieces[i].corner_count, point) > 0;
    return count;
}

static void punctures_take_out_their_holes_and_nothing_else(void **state) {
    (void)state;
    reel_fracture fracture = {0};
    for (int seed = 0; seed < 50 * test_seeds(40); seed++) {
        reel_rng rng = {seed};
        reel_pane pane = random_pane(&rng);
        float radius = 0.03f * sqrtf(pane.area);
        reel_puncture hits[6];
        for (int i = 0; i < REEL_COUNT(hits); i++) {
            reel_vec2 point = reel_pane_clamp(&pane, random_impact(&rng, &pane, i));
            hits[i] = (reel_puncture){point, radius, 10 * radius, reel_rng_bits(&rng)};
        }
        assert_true(reel_fracture_puncture(&fracture, &pane, hits, REEL_COUNT(hits), NULL));
        assert_true(check_pieces(&fracture, &pane) < pane.area);
        for (int sample = 0; sample < 200; sample++) {
            float spread = radius * (sample % 2 ? 2 : 40);
            reel_vec2 point = hits[sample % REEL_COUNT(hits)].point;
            point.x += reel_rng_range(&rng, -spread, spread);
            point.y += reel_rng_range(&rng, -spread, spread);
            double nearest = INFINITY;
            for (int i = 0; i < REEL_COUNT(hits); i++)
                nearest =
                    fmin(nearest, hypotf(point.x - hits[i].point.x, point.y - hits[i].point.y));
            bool is_inside = depth_in(pane.corners, pane.corner_count, point) > 0;
            if (nearest < 0.6 * radius || nearest > 1.2 * radius)
                assert_int_equal(count_cover(&fracture, point), is_inside && nearest > radius);
        }
        assert_true(fracture.crack_count > 20);
        for (int i = 0; i < fracture.crack_count; i++)
            assert_true(depth_in(pane.corners, pane.corner_count, fracture.cracks[i].to) >
                        -ROUNDING * reach_of(&pane));
    }
    reel_fracture_free(&fracture);
}

static void outlines_are_tidied_or_refused(void **state) {
    (void)state;
    reel_pane pane;
    const reel_vec2 untidy[] = {{0, 0}, {0, 1}, {0, 2}, {4, 2}, {4, 2}, {4, 0}, {0, 0}};
    assert_true(reel_pane_init(&pane, untidy, REEL_COUNT(untidy), NULL));
    assert_int_equal(pane.corner_count, 4);
    assert_near(pane.area, 8, 0);
    assert_near(reel_pane_uv(&pane, (reel_vec2){1, 2}).x, 0.25, 0);
    assert_near(reel_pane_uv(&pane, (reel_vec2){1, 2}).y, 0, 0);

    static const struct {
        int count;
        reel_vec2 corners[6];
        const char *cause;
    } bad[] = {
        {2, {{0, 0}, {1, 0}}, "3 to 32 corners"},
        {3, {{0, 0}, {1, 1}, {2, 2}}, "no area"},
        {4, {{0, 0}}, "no area"},
        {3, {{0, 0}, {1, 0}, {NAN, 1}}, "within 1000 m"},
        {4, {{0, 0}, {2, 0}, {0.5f, 0.5f}, {0, 2}}, "not convex"},
        {5, {{0, 3}, {-2, -3}, {3, 1}, {-3, 1}, {2, -3}}, "not convex"},
        {6, {{0, 0}, {1, 0}, {0, 1}, {0, 0}, {1, 0}, {0, 1}}, "more than once"},
    };
    reel_error error;
    for (int i = 0; i < REEL_COUNT(bad); i++) {
        assert_false(reel_pane_init(&pane, bad[i].corners, bad[i].count, &error));
        assert_contains(error.message, bad[i].cause);
    }
    reel_fracture fracture = {0};
    assert_false(reel_fracture_shatter(&fracture, &pane, &(reel_fracture_def){{NAN}}, &error));
    assert_contains(error.message, "impact");
    assert_false(reel_fracture_puncture(&fracture, &pane, &(reel_puncture){0}, 1, &error));
    assert_contains(error.message, "hole_radius");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_shatters_cover_their_panes_exactly),
        cmocka_unit_test(pieces_grow_with_their_distance_from_the_impact),
        cmocka_unit_test(the_seed_alone_picks_the_pattern),
        cmocka_unit_test(punctures_take_out_their_holes_and_nothing_else),
        cmocka_unit_test(outlines_are_tidied_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
