// XLSX workbooks. An input that is no zip archive is the files of one.
#include "fuzz.h"

#include <zlib.h>

#include "asset/words/workbook.h"

static void pack_zeros(reel_bytes *bytes, size_t count) {
    memset(reel_bytes_extend(bytes, count), 0, count);
}

static void add_file(reel_bytes *zip, reel_bytes *directory, const fuzz_file *file) {
    reel_bytes_append(directory, "PK\1\2", 4);
    pack_zeros(directory, 12);
    pack_fixed(directory, crc32(0, file->data, (uInt)file->size), 4);
    pack_fixed(directory, file->size, 4);
    pack_fixed(directory, file->size, 4);
    pack_fixed(directory, strlen(file->name), 2);
    pack_zeros(directory, 12);
    pack_fixed(directory, zip->size, 4);
    reel_bytes_print(directory, "%s", file->name);
    reel_bytes_append(zip, "PK\3\4", 4);
    pack_zeros(zip, 26);
    reel_bytes_append(zip, file->data, file->size);
}

static void zip_files(reel_bytes *zip, const uint8_t *data, size_t size) {
    reel_bytes directory = {0};
    int count = 0;
    for (fuzz_source("xl/workbook.xml", data, size); fuzz_file_at(count); count++)
        add_file(zip, &directory, fuzz_file_at(count));
    size_t start = zip->size;
    reel_bytes_append(zip, directory.data, directory.size);
    reel_bytes_append(zip, "PK\5\6", 4);
    pack_zeros(zip, 6);
    pack_fixed(zip, (uint64_t)count, 2);
    pack_fixed(zip, directory.size, 4);
    pack_fixed(zip, start, 6);
    reel_bytes_free(&directory);
}

static void touch_cells(const worksheet *sheet) {
    for (int row = 0; row < reel_csv_row_count(sheet->cells); row++) {
        for (int column = 0; column < reel_csv_column_count(sheet->cells, row); column++) {
            const uint8_t *emphasis = worksheet_emphasis(sheet, row, column);
            if (emphasis)
                fuzz_touch(emphasis, strlen(reel_csv_text(sheet->cells, row, column)));
        }
    }
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_bytes zip = {0};
    if (size > 0 && data[0] == 'P')
        reel_bytes_append(&zip, data, size);
    else
        zip_files(&zip, data, size);
    workbook book = {0};
    bool is_read = workbook_load(&book, fuzz_source("a.xlsx", zip.data, zip.size), "a.xlsx", error);
    for (int i = 0; is_read && i < book.count; i++)
        touch_cells(&book.sheets[i]);
    workbook_free(&book);
    reel_bytes_free(&zip);
    return is_read;
}

const fuzz_target fuzz_workbook = {read_input};
