// The sheet of cars. Each number has a column of its own, whose heading has its unit.
#include "cars.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <reel/unit.h>

#include "reel_fields.h"

// A column of a sheet that is being read.
typedef struct heading {
    // NULL for a column that is not a setting.
    const sheet_column *column;
    char unit[32];
} heading;

typedef struct reader {
    const reel_csv *sheet;
    int header, name_column;
    sheet_column columns[MOST_SHEET_COLUMNS];
    int column_count;
    heading headings[2 * MOST_SHEET_COLUMNS];
    reel_error *error;
} reader;

static int list_columns(sheet_column *columns) {
    const reel_fields *fields = &reel_vehicle_def_fields;
    int count = 0;
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        int items =
            field->form == REEL_FIELD_FORM_ARRAY ? field->length : reel_field_float_count(field);
        for (int item = 0; !field->hidden && (item == 0 || item < items); item++) {
            sheet_column *column = &columns[count++];
            *column = (sheet_column){field, item};
            if (field->form == REEL_FIELD_FORM_ARRAY)
                snprintf(column->label, sizeof column->label, "%s_%d", field->name, item + 1);
            else
                snprintf(column->label, sizeof column->label, items > 1 ? "%s_%c" : "%s",
                         field->name, "xyzw"[item]);
        }
    }
    return count;
}

static void *value_in(const reel_vehicle_def *def, const sheet_column *column) {
    return (char *)def + column->field->offset + sizeof(float) * (size_t)column->item;
}

static int *count_in(const reel_vehicle_def *def, const reel_field *field) {
    return (int *)((char *)def + field->count_offset);
}

const char *cars_usual_unit(const reel_field *field) {
    if (!field->unit)
        return "";
    return strcmp(field->unit, "rad") == 0     ? "deg"
           : strcmp(field->unit, "rad/s") == 0 ? "deg/s"
                                               : field->unit;
}

// The unit that the first file to give one uses, so that the sheet reads as the files do.
static const char *unit_for(const car_list *cars, const reel_field *field) {
    for (int i = 0; field->unit && i < cars->count; i++) {
        const reel_data_entry *entry = reel_data_find(cars->items[i].data, field->name);
        if (entry && reel_data_unit(entry)[0])
            return reel_data_unit(entry);
    }
    return cars_usual_unit(field);
}

static const char *note_for(const reel_field *field) {
    bool is_automatic = strcmp(field->name, "spring") == 0 || strcmp(field->name, "travel") == 0;
    return is_automatic ? " 0 = automatic" : "";
}

static void write_cell(reel_csv_writer *writer, const reel_vehicle_def *def,
                       const sheet_column *column, const char *unit) {
    const reel_field *field = column->field;
    const void *value = value_in(def, column);
    if (field->type == REEL_FIELD_TYPE_CHARS) {
        reel_csv_write_text(writer, value);
    } else if (field->type == REEL_FIELD_TYPE_ENUM) {
        reel_csv_write_text(writer, reel_choice_name(field->choices, *(const int *)value));
    } else if (field->has_count && column->item >= *count_in(def, field)) {
        reel_csv_write_text(writer, "");
    } else {
        double factor = 1;
        reel_unit_factor(unit, field->unit, &factor, NULL);
        reel_csv_write_number(writer, reel_unit_express(*(const float *)value, factor), false);
    }
}

void cars_write_sheet(const car_list *cars, reel_csv_writer *writer) {
    sheet_column columns[MOST_SHEET_COLUMNS];
    const char *units[MOST_SHEET_COLUMNS];
    int count = list_columns(columns);
    reel_csv_write_text(writer, CAR_NAME_COLUMN);
    for (int i = 0; i < count; i++) {
        char text[128];
        units[i] = unit_for(cars, columns[i].field);
        snprintf(text, sizeof text, units[i][0] ? "%.63s (%s)%s" : "%.63s", columns[i].label,
                 units[i], note_for(columns[i].field));
        reel_csv_write_text(writer, text);
    }
    reel_csv_end_row(writer);
    for (const car *row = cars->items; row < cars->items + cars->count; row++) {
        reel_csv_write_text(writer, row->name);
        for (int i = 0; i < count; i++)
            write_cell(writer, &row->def, &columns[i], units[i]);
        reel_csv_end_row(writer);
    }
}

// "Top speed (mph)" becomes "top_speed" and "mph".
static void split_heading(const char *text, char label[64], char unit[32]) {
    text += strspn(text, " ");
    size_t length = strcspn(text, "([");
    const char *inside = text + length + (text[length] != '\0');
    snprintf(unit, 32, "%.*s", (int)strcspn(inside, ")]"), inside);
    while (length > 0 && strchr(" \n", text[length - 1]))
        length--;
    snprintf(label, 64, "%.*s", (int)length, text);
    for (char *letter = label; (letter = strpbrk(letter, " -\n"));)
        *letter = '_';
}

static bool is_remark(const char *label) {
    const char *const starts[] = {"#", "note", "remark", "comment"};
    for (int i = 0; i < REEL_COUNT(starts); i++)
        if (strncasecmp(label, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static bool read_heading(reader *self, int index) {
    heading *read = &self->headings[index];
    char label[64];
    split_heading(reel_csv_text(self->sheet, self->header, index), label, read->unit);
    if (index == self->name_column || !label[0] || is_remark(label))
        return true;
    reel_suggestion nearest = {.wanted = label};
    for (int i = 0; i < self->column_count; i++) {
        reel_suggestion_offer(&nearest, self->columns[i].label);
        if (strcasecmp(self->columns[i].label, label) == 0)
            read->column = &self->columns[i];
    }
    if (!read->column)
        return reel_csv_fail(self->sheet, self->header, index, self->error,
                             "unknown setting '%s'%s; start the heading of any other column with #",
                             label, nearest.hint);
    for (int i = 0; i < index; i++)
        if (self->headings[i].column == read->column)
            return reel_csv_fail(self->sheet, self->header, index, self->error,
                                 "%s has a column already", label);
    double factor = 1;
    reel_error cause;
    return reel_unit_factor(read->unit, read->column->field->unit, &factor, &cause) ||
           reel_csv_fail(self->sheet, self->header, index, self->error, "%s: %s", label,
                         cause.message);
}

static bool read_number(const reader *self, int row, int index, float *value) {
    const heading *head = &self->headings[index];
    const reel_field *field = head->column->field;
    const char *suffix = "";
    double number = 0, factor = 1;
    reel_error cause;
    if (!reel_csv_number(self->sheet, row, index, &number, &suffix, self->error))
        return false;
    const char *unit = suffix[0] ? suffix : head->unit;
    if (!field->unit && strcmp(suffix, "%") == 0)
        factor = 0.01;
    else if (!reel_unit_factor(unit, field->unit, &factor, &cause))
        return reel_csv_fail(self->sheet, row, index, self->error, "%s: %s", field->name,
                             cause.message);
    if (!(fabs(number * factor) < 1e30) || (float)(number * factor) < (float)field->low ||
        (float)(number * factor) > (float)field->high)
        return reel_csv_fail(self->sheet, row, index, self->error,
                             "%s must be from %.6g to %.6g%s%s, not %.10g", field->name,
                             field->low / factor, field->high / factor, unit[0] ? " " : "", unit,
                             number);
    *value = (float)(number * factor) + 0.0f;
    return true;
}

static bool read_word(const reader *self, int row, int index, void *value) {
    const reel_field *field = self->headings[index].column->field;
    const char *text = reel_csv_text(self->sheet, row, index);
    reel_error cause;
    if (field->type == REEL_FIELD_TYPE_ENUM) {
        for (const reel_choice *choice = field->choices; choice->name; choice++)
            text = strcasecmp(choice->name, text) == 0 ? choice->name : text;
        return reel_choice_find(field->choices, text, value, &cause) ||
               reel_csv_fail(self->sheet, row, index, self->error, "%s: %s", field->name,
                             cause.message);
    }
    if (strlen(text) >= field->size)
        return reel_csv_fail(self->sheet, row, index, self->error, "%s can hold at most %zu bytes",
                             field->name, field->size - 1);
    memcpy(memset(value, 0, field->size), text, strlen(text) + 1);
    return true;
}

// An empty cell asks for the default, and in a list ends that.
static bool read_cell(const reader *self, int row, int index, reel_vehicle_def *def) {
    const sheet_column *column = self->headings[index].column;
    const reel_field *field = column->field;
    bool is_number = reel_field_float_count(field) > 0;
    if (!reel_csv_text(self->sheet, row, index)[0]) {
        if (!field->has_count)
            memcpy(value_in(def, column), value_in(reel_vehicle_def_fields.defaults, column),
                   is_number ? sizeof(float) : field->size);
        else if (*count_in(def, field) > column->item)
            *count_in(def, field) = column->item;
        return true;
    }
    if (field->has_count && column->item > *count_in(def, field))
        return reel_csv_fail(self->sheet, row, index, self->error,
                             "%s_%d is empty, so this must be too", field->name,
                             *count_in(def, field) + 1);
    if (field->has_count && column->item == *count_in(def, field))
        ++*count_in(def, field);
    return is_number ? read_number(self, row, index, value_in(def, column))
                     : read_word(self, row, index, value_in(def, column));
}

static bool read_settings(const reader *self, int row, reel_vehicle_def *def) {
    int width = reel_csv_column_count(self->sheet, self->header);
    // In the order of the settings, whatever that of the columns, so that lists grow from the
    // front.
    for (const sheet_column *column = self->columns; column < self->columns + self->column_count;
         column++) {
        const reel_field *field = column->field;
        for (int index = 0; index < width; index++)
            if (self->headings[index].column == column && !read_cell(self, row, index, def))
                return false;
        if (field->has_count && column->item == field->length - 1 && *count_in(def, field) == 0) {
            memcpy((char *)def + field->offset,
                   (const char *)reel_vehicle_def_fields.defaults + field->offset,
                   field->size * (size_t)field->length);
            *count_in(def, field) = *count_in(reel_vehicle_def_fields.defaults, field);
        }
    }
    return true;
}

static bool read_row(const reader *self, int row, car_list *cars, const char *folder) {
    const char *name = reel_csv_text(self->sheet, row, self->name_column);
    int width = reel_csv_column_count(self->sheet, row);
    for (int index = 0; index < width; index++)
        if (reel_csv_text(self->sheet, row, index)[0] &&
            !reel_csv_text(self->sheet, self->header, index)[0])
            return reel_csv_fail(self->sheet, row, index, self->error,
                                 "this column has no heading");
    if (!name[0])
        return width == 0 || reel_csv_fail(self->sheet, row, self->name_column, self->error,
                                           "the row names no file");
    if (strpbrk(name, "\t\n"))
        return reel_csv_fail(self->sheet, row, self->name_column, self->error,
                             "a file's name must be one line, without tabs");
    reel_error cause;
    car *opened = cars_open(cars, folder, name, &cause);
    if (!opened)
        return reel_csv_fail(self->sheet, row, self->name_column, self->error, "%s", cause.message);
    for (const car *other = cars->items; other < opened; other++)
        if (strcasecmp(other->path, opened->path) == 0)
            return reel_csv_fail(self->sheet, row, self->name_column, self->error,
                                 "%s has a row already", name);
    // A line of text under the table, such as a total or a date, is not a new car.
    if (!reel_file_exists(opened->path) && width <= self->name_column + 1 && self->name_column == 0)
        return reel_csv_fail(self->sheet, row, 0, self->error,
                             "'%s' is no car, and its row has no settings", name);
    return read_settings(self, row, &opened->def);
}

bool cars_read_sheet(car_list *cars, const char *folder, const reel_csv *sheet, reel_error *error) {
    reader self = {sheet, reel_csv_find_row(sheet, CAR_NAME_COLUMN), .error = error};
    if (self.header < 0)
        return reel_csv_fail(sheet, 0, 0, error, "no row has the heading '%s'", CAR_NAME_COLUMN);
    self.name_column = reel_csv_find_column(sheet, self.header, CAR_NAME_COLUMN);
    self.column_count = list_columns(self.columns);
    int width = reel_csv_column_count(sheet, self.header);
    if (width > REEL_COUNT(self.headings))
        return reel_csv_fail(sheet, self.header, width - 1, error,
                             "a sheet of cars has at most %d columns", REEL_COUNT(self.headings));
    for (int index = 0; index < width; index++)
        if (!read_heading(&self, index))
            return false;
    for (int row = self.header + 1; row < reel_csv_row_count(sheet); row++)
        if (!read_row(&self, row, cars, folder))
            return false;
    return true;
}
