// The facts of a font.
#include "inspect.h"
#include "view_font.h"

bool inspect_font(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_typeface_facts about;
    reel_typeface *font = font_describe(options->path, &about, NULL, 0, error);
    if (!font)
        return false;
    cJSON_AddStringToObject(facts, "name", about.name);
    cJSON_AddNumberToObject(facts, "glyphs", about.glyph_count);
    cJSON_AddNumberToObject(facts, "characters", about.character_count);
    if (font->glyph_count > 0) {
        cJSON_AddNumberToObject(facts, "kerning_pairs", font->pair_count);
        cJSON_AddNumberToObject(facts, "size", font->size);
        cJSON_AddNumberToObject(facts, "line_height", font->line_height);
        cJSON_AddNumberToObject(facts, "base", font->base);
        cJSON_AddNumberToObject(facts, "pages", font->page_count);
    }
    reel_typeface_destroy(font);
    return true;
}
