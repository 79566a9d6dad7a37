// The facts of translations and sheets.
#include "inspect_words.h"

#include "words.h"

bool inspect_catalog(const tool_options *options, cJSON *facts, reel_error *error) {
    catalog read = {0};
    bool is_read = catalog_load(&read, options->path, error);
    catalog_counts counts = words_count_messages(&read);
    cJSON_AddNumberToObject(facts, "messages", counts.messages);
    cJSON_AddNumberToObject(facts, "translated", counts.translated);
    cJSON_AddNumberToObject(facts, "fuzzy", counts.fuzzy);
    cJSON_AddNumberToObject(facts, "plural_messages", counts.plural);
    cJSON_AddNumberToObject(facts, "obsolete", counts.obsolete);
    catalog_free(&read);
    return is_read;
}

bool inspect_workbook(const tool_options *options, cJSON *facts, reel_error *error) {
    workbook book = {0};
    bool is_read = workbook_load(&book, (reel_source){0}, options->path, error);
    int rows = 0, filled = 0;
    for (int i = 0; is_read && i < book.count; i++) {
        const reel_csv *cells = book.sheets[i].cells;
        rows += reel_csv_row_count(cells);
        for (int row = 0; row < reel_csv_row_count(cells); row++)
            for (int column = 0; column < reel_csv_column_count(cells, row); column++)
                filled += *reel_csv_text(cells, row, column) != '\0';
    }
    cJSON_AddNumberToObject(facts, "worksheets", book.count);
    cJSON_AddNumberToObject(facts, "rows", rows);
    cJSON_AddNumberToObject(facts, "nonempty_cells", filled);
    workbook_free(&book);
    return is_read;
}
