// Lays text out a paragraph at a time: directions, scripts and faces first, then breaks. Each line
// is shaped by itself, and its runs are put in the order in which they are seen.
#include "text/typesetter.h"

#include <string.h>

#include <linebreak.h>

#include <reel/hash.h>

enum {
    SOFT_HYPHEN = 0xad,
    ZERO_WIDTH_SPACE = 0x200b,
    ZERO_WIDTH_JOINER = 0x200d,
    FIRST_RIGHT_TO_LEFT = 0x590,
    LONGEST_KEPT = 256,
};

static bool ends_paragraph(uint32_t code) {
    return code == '\n' || code == 0x2028 || code == 0x2029;
}

static bool is_space(uint32_t code) {
    return code == ' ' || code == '\t' || code == 0x3000 || code == ZERO_WIDTH_SPACE;
}

static bool is_mark(uint32_t code) {
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || code == ZERO_WIDTH_JOINER;
}

static bool decode(text_job *job, const char *text, int size) {
    reel_typesetter *self = job->self;
    text_layout *layout = job->layout;
    int room = size + 1, count = 0;
    if (!TEXT_ROOM(layout->characters, room) || !TEXT_ROOM(self->codes, room) ||
        !TEXT_ROOM(self->items, room) || !TEXT_ROOM(self->types, room) ||
        !TEXT_ROOM(self->brackets, room) || !TEXT_ROOM(self->levels, room) ||
        !TEXT_ROOM(self->breaks, room) || !TEXT_ROOM(self->runs, room))
        return false;
    for (const char *next = text; *next;) {
        int offset = (int)(next - text);
        uint32_t code = reel_utf8_next(&next);
        bool is_control = code < 0xa0 && code != '\n' && text_is_invisible(code);
        if (is_control)
            continue;
        layout->characters.items[count] =
            (text_character){code, offset, .is_attached = count > 0 && is_mark(code)};
        self->codes.items[count++] = code;
    }
    layout->characters.items[count] = (text_character){.offset = size};
    layout->characters.count = count + 1;
    return true;
}

// Returns the level of the paragraph itself.
static int find_levels(text_job *job, int first, int end) {
    reel_typesetter *self = job->self;
    reel_direction direction = job->style->direction;
    const uint32_t *codes = self->codes.items + first;
    int count = end - first;
    bool is_simple = direction != REEL_DIRECTION_RIGHT_TO_LEFT;
    for (int i = 0; i < count && is_simple; i++)
        is_simple = codes[i] < FIRST_RIGHT_TO_LEFT;
    memset(self->levels.items + first, 0, (size_t)count);
    if (is_simple || count == 0)
        return !is_simple;
    FriBidiParType base = direction == REEL_DIRECTION_RIGHT_TO_LEFT   ? FRIBIDI_PAR_RTL
                          : direction == REEL_DIRECTION_LEFT_TO_RIGHT ? FRIBIDI_PAR_LTR
                                                                      : FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(codes, count, self->types.items);
    fribidi_get_bracket_types(codes, count, self->types.items, self->brackets.items);
    job->is_out_of_memory |= !fribidi_get_par_embedding_levels_ex(
        self->types.items, self->brackets.items, count, &base, self->levels.items + first);
    return FRIBIDI_IS_RTL(base) ? 1 : 0;
}

// Spaces and punctuation take the script of what is before them, or at the start of what follows.
static void find_scripts_and_faces(text_job *job, int first, int end) {
    reel_typesetter *self = job->self;
    text_item *items = self->items.items;
    hb_script_t script = HB_SCRIPT_COMMON;
    for (int i = first; i < end; i++) {
        uint32_t code = self->codes.items[i];
        hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), code);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            for (int before = first; script == HB_SCRIPT_COMMON && before < i; before++)
                items[before].script = own;
            script = own;
        }
        bool is_invisible = text_is_invisible(code);
        bool stays = i > first && (is_invisible || (job->layout->characters.items[i].is_attached &&
                                                    text_face_has(items[i - 1].face, code)));
        uint32_t shown = is_invisible || code == '\t' ? ' ' : code;
        items[i] = (text_item){
            stays ? items[i - 1].face : text_choose_face(self, job->style, shown), script};
    }
}

static void cut_runs(text_job *job, int first, int end) {
    reel_typesetter *self = job->self;
    const text_item *items = self->items.items;
    const uint32_t *codes = self->codes.items;
    const FriBidiLevel *levels = self->levels.items;
    self->runs.count = 0;
    for (int i = first; i < end; i++) {
        if (i == first || items[i].face != items[i - 1].face || levels[i] != levels[i - 1] ||
            items[i].script != items[i - 1].script || codes[i] == '\t' || codes[i - 1] == '\t')
            self->runs.items[self->runs.count++] = (text_run){i, i, (uint8_t)levels[i]};
        self->runs.items[self->runs.count - 1].end++;
    }
}

// Rule L2 of the bidirectional algorithm.
static void reorder(text_run *runs, int count) {
    int highest = 0;
    for (int i = 0; i < count; i++)
        highest = runs[i].level > highest ? runs[i].level : highest;
    for (int level = highest; level > 0; level--) {
        for (int first = 0, end; first < count; first = end + 1) {
            for (end = first; end < count && runs[end].level >= level;)
                end++;
            for (int left = first, right = end - 1; left < right; left++, right--) {
                text_run moved = runs[left];
                runs[left] = runs[right];
                runs[right] = moved;
            }
        }
    }
}

static float shape_line(text_job *job, int first, int end) {
    reel_typesetter *self = job->self;
    cut_runs(job, first, end);
    reorder(self->runs.items, self->runs.count);
    float pen = 0;
    for (int i = 0; i < self->runs.count; i++)
        pen = text_shape(job, self->runs.items[i], (text_run){first, end}, pen);
    return pen;
}

// The characters from `shown_end` to `end` take no room.
static void add_line(text_job *job, int first, int shown_end, int end, int level) {
    text_layout *layout = job->layout;
    if (!TEXT_ROOM(layout->lines, layout->lines.count + 1)) {
        job->is_out_of_memory = true;
        return;
    }
    text_line line = {.first_glyph = layout->glyphs.count, .is_reversed = level};
    line.width = shape_line(job, first, shown_end);
    line.end_glyph = layout->glyphs.count;
    line.first_character = first;
    line.end_character = end;
    for (int i = first; i < end; i++) {
        text_character *character = &layout->characters.items[i];
        character->line = layout->lines.count;
        if (i >= shown_end)
            character->before = character->after = level ? 0 : line.width;
    }
    layout->width = reel_max(layout->width, line.width);
    layout->lines.items[layout->lines.count++] = line;
}

// Where the line that starts at `first` ends: at the last break that fits, or else inside a word.
static int find_break(const text_job *job, int first, int end) {
    const reel_typesetter *self = job->self;
    const uint32_t *codes = self->codes.items;
    float pen = 0, wrap = job->style->wrap * 1.0001f;
    int chance = first;
    bool has_ink = false;
    for (int i = first; i < end; i++) {
        const text_item *item = &self->items.items[i];
        bool is_start =
            i > first && item->starts_cluster && !job->layout->characters.items[i].is_attached;
        if (is_start && has_ink && self->breaks.items[i - 1] <= LINEBREAK_ALLOWBREAK &&
            (codes[i - 1] != SOFT_HYPHEN || pen + 0.6f * job->style->size <= wrap))
            chance = i;
        pen += item->advance;
        if (pen > wrap && is_start && !is_space(codes[i]))
            return chance > first ? chance : i;
        has_ink |= !is_space(codes[i]);
    }
    return end;
}

// Also adds the character at `end`: a line break, or the end of the text.
static void add_paragraph(text_job *job, int first, int end) {
    reel_typesetter *self = job->self;
    uint32_t *codes = self->codes.items;
    int level = find_levels(job, first, end);
    find_scripts_and_faces(job, first, end);
    int glyph_count = job->layout->glyphs.count;
    bool wraps =
        job->style->wrap > 0 && end > first && shape_line(job, first, end) > job->style->wrap;
    job->layout->glyphs.count = glyph_count;
    if (wraps)
        set_linebreaks_utf32(codes + first, (size_t)(end - first), "", self->breaks.items + first);
    for (int next; wraps && (next = find_break(job, first, end)) < end; first = next) {
        int shown_end = next;
        while (shown_end > first && is_space(codes[shown_end - 1]))
            shown_end--;
        if (codes[next - 1] == SOFT_HYPHEN) {
            codes[next - 1] = '-';
            self->items.items[next - 1].face = text_choose_face(self, job->style, '-');
        }
        add_line(job, first, shown_end, next, level);
    }
    add_line(job, first, end, end + 1, level);
}

static float find_baseline(const text_style *style) {
    const text_face *face = style->faces[0];
    if (face->bitmap)
        return ((float)face->bitmap->base - (float)face->bitmap->line_height / 2) *
               text_bitmap_scale(face->bitmap, style->size, style->is_hard);
    float middle = (float)(face->outlines->ascender + face->outlines->descender) / 2;
    return middle / (float)face->outlines->units_per_EM * style->size;
}

static uint64_t key_of(const char *text, size_t size, const text_style *style) {
    float numbers[] = {style->size, style->wrap, style->spacing, (float)style->direction,
                       style->is_hard};
    uint64_t key = reel_hash_bytes(reel_hash_bytes(0, text, size), numbers, sizeof numbers);
    for (int i = 0; i < style->face_count; i++)
        key = reel_hash_number(key, style->faces[i]->key);
    return key | 1;
}

const text_layout *text_lay_out(reel_typesetter *self, const char *text, const text_style *style) {
    size_t size = strlen(text);
    uint64_t key = key_of(text, size, style);
    text_layout *layout =
        size > LONGEST_KEPT ? &self->long_layout : &self->layouts[(key >> 1) % TEXT_KEPT_LAYOUTS];
    if (layout->key == key)
        return layout;
    text_job job = {self, style, layout};
    layout->key = 0;
    layout->glyphs.count = layout->lines.count = 0;
    layout->width = 0;
    layout->baseline = find_baseline(style);
    if (size >= INT32_MAX || !decode(&job, text, (int)size))
        return NULL;
    int count = layout->characters.count - 1;
    for (int first = 0, end; first <= count; first = end + 1) {
        for (end = first; end < count && !ends_paragraph(self->codes.items[end]);)
            end++;
        add_paragraph(&job, first, end);
    }
    if (job.is_out_of_memory)
        return NULL;
    bool ends_empty = count > 0 && ends_paragraph(self->codes.items[count - 1]);
    layout->row_count = layout->lines.count - ends_empty;
    layout->key = key;
    return layout;
}
