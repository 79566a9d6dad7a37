// The sheet that `reel cars` imports.
#include "fuzz.h"

#include "cars/cars.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    car_list cars = {0};
    reel_csv *sheet = reel_csv_parse("cars.csv", data, size, 0, error);
    bool is_read = sheet && cars_read_sheet(&cars, fuzz_folder(), sheet, error);
    reel_csv_writer writer = {0};
    if (is_read)
        cars_write_sheet(&cars, &writer);
    reel_bytes_free(&writer.text);
    cars_free(&cars);
    reel_csv_destroy(sheet);
    return is_read;
}

const fuzz_target fuzz_car_sheet = {read_input};
