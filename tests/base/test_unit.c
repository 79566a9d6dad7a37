// Units: their sizes, and data files that use them.
#include "testing.h"

#include <string.h>

#include <reel/data.h>
#include <reel/random.h>
#include <reel/unit.h>

typedef struct sample {
    float speed, plain, rate;
    reel_vec3 offset;
} sample;

#define FIELD(member, kind, its_unit)                                                              \
    .name = #member, .unit = (its_unit), .type = REEL_FIELD_TYPE_##kind,                           \
    .offset = offsetof(sample, member), .size = sizeof(((sample *)0)->member)

static const reel_field sample_items[] = {
    {FIELD(speed, FLOAT, "m/s"), .high = 100, .has_range = true},
    {FIELD(plain, FLOAT, NULL)},
    {FIELD(rate, FLOAT, "1/s")},
    {FIELD(offset, VEC3, "m")}};
static const reel_fields sample_fields = {.size = sizeof(sample),
                                          .defaults = &(const sample){0},
                                          .items = sample_items,
                                          .count = REEL_COUNT(sample_items)};

static bool read_sample(const char *text, sample *values, reel_error *error) {
    reel_data *data = reel_data_parse("a.car", text, strlen(text), error);
    assert_non_null(data);
    bool is_read =
        reel_data_read(reel_data_root(data), &(reel_data_target){&sample_fields, values}, error);
    reel_data_destroy(data);
    return is_read;
}

static void units_have_their_legal_sizes(void **state) {
    (void)state;
    const struct {
        const char *text, *unit;
        double value;
    } cases[] = {
        {"140 mph", "m/s", 62.5856},  {"36km/h", "m/s", 10},       {"180°", "rad", REEL_PI},
        {"1 lb-ft", "N m", 1.355818}, {"2 g", "m/s2", 19.6133},    {"2 g", "kg", 0.002},
        {"1.5e3 MM", "m", 1.5},       {"3000 lb", "kg", 1360.777}, {"-7", "m", -7}};
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        double number = 0;
        assert_true(reel_unit_read(cases[i].text, cases[i].unit, &number, NULL));
        assert_near(number, cases[i].value, 1e-6 * fabs(cases[i].value));
    }
}

static void files_take_units(void **state) {
    (void)state;
    sample values = {0};
    assert_true(read_sample("speed 90km/h; offset 10 -20 30 cm; rate 3 1/s", &values, NULL));
    assert_near(values.speed, 25, 1e-6);
    assert_near(values.rate, 3, 0);
    assert_vec3_near(values.offset, reel_v3(0.1f, -0.2f, 0.3f), 1e-7);
    const char *const refusals[][2] = {
        {"speed 5 kg", "a.car:1:9: speed: 'kg' is not one of its units (m/s, km/h"},
        {"speed 400 mph", "speed must be from 0 to 100 m/s, not 178.816"},
        {"speed fast", "speed must be a number, not 'fast'"},
        {"plain 5 kg", "'kg' is one value too many for plain"},
        {"offset 1 2 cm", "offset needs more numbers"},
        {"offset 1 cm 2 cm", "offset must be a number, not 'cm'"}};
    for (int i = 0; i < REEL_COUNT(refusals); i++) {
        reel_error error;
        assert_false(read_sample(refusals[i][0], &values, &error));
        assert_contains(error.message, refusals[i][1]);
    }
}

static void writing_keeps_the_unit_and_the_exact_value(void **state) {
    (void)state;
    const char *text = "speed 140 mph // flat out\n";
    reel_data *data = reel_data_parse("a.car", text, strlen(text), NULL);
    sample values = {.speed = (float)(150 * 0.44704)};
    assert_true(reel_data_write(data, "", &sample_fields, &values, NULL));
    assert_string_equal(reel_data_text(data), "speed 150 mph // flat out\n");
    reel_rng rng = {1};
    for (int i = 0; i < 200; i++) {
        sample back = {0};
        values.speed = reel_rng_range(&rng, 0, 100);
        assert_true(reel_data_set_field(data, "speed", &sample_items[0], &values, NULL));
        assert_true(read_sample(reel_data_text(data), &back, NULL));
        assert_true(back.speed == values.speed);
    }
    reel_data_destroy(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_have_their_legal_sizes),
        cmocka_unit_test(files_take_units),
        cmocka_unit_test(writing_keeps_the_unit_and_the_exact_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
