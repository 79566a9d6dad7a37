// Sheets, and the numbers and units in their cells. Seeds: *.csv
#include "fuzz.h"

#include <reel/csv.h>
#include <reel/unit.h>

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_csv *csv = reel_csv_parse("a.csv", data, size, 0, error);
    for (int row = 0; csv && row < reel_csv_row_count(csv); row++) {
        for (int column = 0; column < reel_csv_column_count(csv, row); column++) {
            double number;
            const char *suffix;
            if (reel_csv_number(csv, row, column, &number, &suffix, NULL))
                fuzz_expect(isfinite(number), "a cell's number is finite");
            reel_unit_read(reel_csv_text(csv, row, column), "m/s", &number, NULL);
        }
    }
    if (csv)
        reel_csv_find_row(csv, "top speed");
    reel_csv_destroy(csv);
    return csv != NULL;
}

const fuzz_target fuzz_csv = {read_input};
