// A game's `.car` files, and the sheet that has a row for each.
#ifndef REEL_TOOL_CARS_H
#define REEL_TOOL_CARS_H

#include <reel/csv.h>
#include <reel/data.h>
#include <reel/vehicle.h>

#define CAR_EXTENSION ".car"
#define CAR_NAME_COLUMN "file"

enum {
    MOST_SHEET_COLUMNS = 128
};

typedef struct car {
    // Its path in the game's folder, without the extension; and on disk.
    char *name, *path;
    reel_data *data;
    // With defaults filled in.
    reel_vehicle_def def;
} car;

typedef struct car_list {
    car *items;
    int count, capacity;
} car_list;

// One number or word of a car's settings.
typedef struct sheet_column {
    const reel_field *field;
    // Which of a vector's or a list's numbers.
    int item;
    char label[64];
} sheet_column;

// files.c

// Adds the car of this name. If it has no file yet, it has the defaults. NULL on failure.
car *cars_open(car_list *cars, const char *folder, const char *name, reel_error *error);
// Adds every car in a folder and below it, in the order of their names.
bool cars_open_all(car_list *cars, const char *folder, reel_error *error);
void cars_free(car_list *cars);

// sheet.c

// The unit for a setting where no file gives one: its own, but degrees for radians.
const char *cars_usual_unit(const reel_field *field);
void cars_write_sheet(const car_list *cars, reel_csv_writer *writer);
// Opens each car that the sheet names, and changes its `def`.
bool cars_read_sheet(car_list *cars, const char *folder, const reel_csv *sheet, reel_error *error);

#endif
