// `reel view` for a font: sample lines, and its characters a page at a time.
#ifndef REEL_VIEW_FONT_H
#define REEL_VIEW_FONT_H

#include <reel/game.h>
#include <reel/typesetter.h>

enum {
    SPECIMEN_CHARACTERS = 65536
};

typedef struct font_specimen {
    const char *file;
    reel_typeface_facts facts;
    uint32_t characters[SPECIMEN_CHARACTERS];
} font_specimen;

// Loads a font from disk and describes it, as `reel_typesetter_describe` does.
reel_typeface *font_describe(const char *path, reel_typeface_facts *facts, uint32_t *characters,
                             int capacity, reel_error *error);

// Makes the game that shows a font. `specimen` must outlast it.
bool view_font(const char *path, font_specimen *specimen, reel_game *game, reel_error *error);

#endif
