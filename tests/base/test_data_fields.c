// Data documents read into defs and written back, through field descriptions.
#include "testing.h"

#include <string.h>

#include <reel/data.h>

typedef struct wheel {
    float radius;
} wheel;

typedef struct car {
    const char *name;
    char plate[8];
    int seats, driver, drive;
    uint64_t seed;
    bool has_roof;
    reel_vec3 size;
    reel_color paint;
    wheel spare;
    const wheel *wheels;
    int wheel_count;
    float gears[3];
    int gear_count;
} car;

#define FIELD(owner, member, kind, item, ...)                                                      \
    {                                                                                              \
        .name = #member, .type = REEL_FIELD_TYPE_##kind, .offset = offsetof(owner, member),        \
        .size = sizeof(item), __VA_ARGS__                                                          \
    }

static const reel_field wheel_items[] = {FIELD(wheel, radius, FLOAT, float, .has_default = true)};
static const reel_fields wheel_fields = {"wheel",        "",          sizeof(wheel),
                                         &(wheel){0.5f}, wheel_items, 1};
static const reel_choice drives[] = {{"front", 0}, {"rear", 1}, {NULL}};
static const reel_field car_items[] = {
    FIELD(car, name, TEXT, char *),
    FIELD(car, plate, CHARS, char[8]),
    FIELD(car, seats, INT, int, .has_default = true, .has_range = true, .high = 9),
    FIELD(car, driver, INT, int, .is_index = true, .has_range = true, .high = 3),
    FIELD(car, drive, ENUM, int, .choices = drives),
    FIELD(car, seed, UINT64, uint64_t),
    FIELD(car, has_roof, BOOL, bool),
    FIELD(car, size, VEC3, reel_vec3),
    FIELD(car, paint, COLOR, reel_color),
    FIELD(car, spare, STRUCT, wheel, .fields = &wheel_fields),
    FIELD(car, wheels, STRUCT, wheel, .fields = &wheel_fields, .form = REEL_FIELD_FORM_LIST,
          .has_count = true, .count_offset = offsetof(car, wheel_count)),
    FIELD(car, gears, FLOAT, float, .form = REEL_FIELD_FORM_ARRAY, .length = 3, .has_count = true,
          .count_offset = offsetof(car, gear_count)),
};
static const reel_fields car_fields = {
    "car", "", sizeof(car), &(car){.seats = 4}, car_items, REEL_COUNT(car_items)};

typedef struct garage {
    reel_arena *arena;
    reel_data *data;
    car car;
    reel_error error;
} garage;

static bool read_car(garage *place, const char *text) {
    *place = (garage){reel_arena_create(1 << 20, NULL),
                      reel_data_parse("car", text, strlen(text), NULL)};
    reel_data_target target = {&car_fields, &place->car, .arena = place->arena};
    return reel_data_read(reel_data_root(place->data), &target, &place->error) &&
           reel_fields_resolve(&car_fields, &place->car, &place->error);
}

static void clear(garage *place) {
    reel_data_destroy(place->data);
    reel_arena_destroy(place->arena);
}

static void every_kind_of_field_is_read(void **state) {
    (void)state;
    garage place;
    assert_true(read_car(&place, "name \"Old Blue\"; plate AB-12; driver 2; Drive REAR\n"
                                 "seed 18446744073709551615; has_roof yes; size 2, 1.5, 4\n"
                                 "paint #ff0033; spare { radius 0 }; gears 3 2\n"
                                 "wheels { radius 1 }; wheels { radius 2 }"));
    const car *read = &place.car;
    assert_string_equal(read->name, "Old Blue");
    assert_string_equal(read->plate, "AB-12");
    assert_int_equal(read->seats, 4);
    assert_int_equal(read->driver, 1);
    assert_int_equal(read->drive, 1);
    assert_true(read->seed == UINT64_MAX && read->has_roof);
    assert_vec3_near(read->size, ((reel_vec3){2, 1.5f, 4}), 0);
    assert_near(read->paint.b, 0.2, 1e-6);
    assert_near(read->paint.a, 1, 0);
    assert_near(read->spare.radius, 0, 0);
    assert_int_equal(read->wheel_count, 2);
    assert_near(read->wheels[1].radius, 2, 0);
    assert_int_equal(read->gear_count, 2);
    clear(&place);
}

static void wrong_values_are_named(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"seets 2", "car:1:1: unknown name 'seets' (did you mean 'seats'?)"},
        {"seats 12", "car:1:7: seats must be from 0 to 9, not 12"},
        {"seats 1.5", "seats must be a whole number"},
        {"seats two", "seats must be a number, not 'two'"},
        {"seats 1\nseats 2", "car:2:1: seats was already set on line 1"},
        {"seats", "seats needs a value"},
        {"driver 0", "driver must be from 1 to 4"},
        {"drive raer", "did you mean 'rear'?"},
        {"name Old Blue", "put text with spaces in double quotes"},
        {"plate ABCDEFGH", "plate can hold at most 7 bytes"},
        {"size 1 2", "size needs 3 numbers"},
        {"paint #12", "a colour such as #ff8800"},
        {"gears 1 2 3 4", "'4' is one value too many"},
        {"spare 3", "spare needs a block"},
        {"spare { radius 0,5 }", "without commas"},
        {"seed 18446744073709551616", "a whole number of 64 bits"},
    };
    for (int index = 0; index < REEL_COUNT(cases); index++) {
        garage place;
        assert_false(read_car(&place, cases[index][0]));
        assert_contains(place.error.message, cases[index][1]);
        clear(&place);
    }
}

static void writing_back_touches_only_what_differs(void **state) {
    (void)state;
    garage place;
    assert_true(read_car(&place, "// Mine.\npaint #ff0033\nseats  2 // tight\nname Blue\n"));
    place.car.seats = 0;
    place.car.spare.radius = 0.3f;
    assert_true(reel_data_write(place.data, "", &car_fields, &place.car, NULL));
    assert_string_equal(reel_data_text(place.data),
                        "// Mine.\npaint #ff0033\nseats  0 // tight\nname Blue\n"
                        "spare {\n    radius 0.3\n}\n");
    clear(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_field_is_read),
        cmocka_unit_test(wrong_values_are_named),
        cmocka_unit_test(writing_back_touches_only_what_differs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
