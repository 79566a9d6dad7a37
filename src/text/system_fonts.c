// The fonts that are installed, for characters that a game's own lack.
#include "text/typesetter.h"

#include <stdlib.h>

#include <reel/hash.h>

// The order follows the player's language, which decides between Chinese and Japanese forms.
static void list_fonts(reel_typesetter *self) {
    self->has_asked_system = true;
    self->system = FcInitLoadConfigAndFonts();
    FcPattern *wanted = self->system ? FcNameParse((const FcChar8 *)"sans-serif:outline") : NULL;
    if (!wanted)
        return;
    FcConfigSubstitute(self->system, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    self->system_fonts = FcFontSort(self->system, wanted, FcFalse, NULL, &(FcResult){0});
    FcPatternDestroy(wanted);
    if (self->system_fonts)
        self->system_faces =
            (text_face **)calloc((size_t)self->system_fonts->nfont + 1, sizeof(text_face *));
}

static text_face *open_font(reel_typesetter *self, const FcPattern *font) {
    FcChar8 *file = NULL;
    int index = 0;
    FT_Face outlines = NULL;
    text_face *face = calloc(1, sizeof *face);
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    if (face && FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch &&
        FT_New_Face(self->library, (const char *)file, index, &outlines) == 0 &&
        text_face_adopt(face, outlines))
        face->key = reel_hash_text((uint64_t)index, (const char *)file);
    return face;
}

static text_face *search(reel_typesetter *self, uint32_t character) {
    for (int i = 0; self->system_faces && i < self->system_fonts->nfont; i++) {
        const FcPattern *font = self->system_fonts->fonts[i];
        FcCharSet *characters;
        FcBool is_colored = FcFalse;
        FcPatternGetBool(font, FC_COLOR, 0, &is_colored);
        if (is_colored || FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
            !FcCharSetHasChar(characters, character))
            continue;
        if (!self->system_faces[i])
            self->system_faces[i] = open_font(self, font);
        if (self->system_faces[i] && self->system_faces[i]->outlines)
            return self->system_faces[i];
    }
    return NULL;
}

text_face *text_system_face(reel_typesetter *self, uint32_t character) {
    if (!self->has_asked_system)
        list_fonts(self);
    text_search *known = &self->searches[character % TEXT_KEPT_SEARCHES];
    if (known->character != character)
        *known = (text_search){character, search(self, character)};
    return known->face;
}

void text_close_system(reel_typesetter *self) {
    for (int i = 0; self->system_faces && i < self->system_fonts->nfont; i++) {
        if (self->system_faces[i])
            text_face_close(self->system_faces[i]);
        free(self->system_faces[i]);
    }
    free((void *)self->system_faces);
    if (self->system_fonts)
        FcFontSetDestroy(self->system_fonts);
    if (self->system)
        FcConfigDestroy(self->system);
}
