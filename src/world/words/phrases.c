// Makes phrases for games in C.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <reel/translation.h>

#include "asset/words/phrase.h"
#include "world/words/words.h"

// The oldest is freed only now, as it may be a part of the new one.
static const char *keep(reel_world *world, reel_bytes made) {
    words_scratch *words = words_of(world);
    reel_bytes *slot = &words->phrases[words->next_phrase];
    words->next_phrase = (words->next_phrase + 1) % WORDS_KEPT_PHRASES;
    reel_bytes_free(slot);
    *slot = made;
    if (made.failed)
        reel_world_fail(world, "out of memory");
    return made.size && !made.failed ? (const char *)made.data : "";
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

const char *words_keep(reel_world *world, const char *text) {
    reel_bytes made = {0};
    reel_bytes_print(&made, "%s", text);
    return keep(world, made);
}

static const char *make(reel_world *world, const char *context, const char *text,
                        const char *plural, const char *count) {
    reel_bytes made = {0};
    reel_bytes_print(
        &made, PHRASE_START "%s" PHRASE_FIELD "%s" PHRASE_FIELD "%s" PHRASE_FIELD "%s" PHRASE_END,
        or_empty(context), or_empty(text), or_empty(plural), count);
    return keep(world, made);
}

const char *reel_tr(reel_world *world, const char *text) {
    return make(world, NULL, text, NULL, "");
}

const char *reel_trc(reel_world *world, const char *context, const char *text) {
    return make(world, context, text, NULL, "");
}

const char *reel_trn(reel_world *world, const char *one, const char *many, int64_t count) {
    return reel_trnc(world, NULL, one, many, count);
}

const char *reel_trnc(reel_world *world, const char *context, const char *one, const char *many,
                      int64_t count) {
    char number[24];
    snprintf(number, sizeof number, "%" PRId64, count);
    return make(world, context, one, many, number);
}

const char *reel_tr_with(reel_world *world, const char *phrase, const char *name,
                         const char *value) {
    int length = (int)strlen(or_empty(phrase));
    if (length == 0 || phrase[length - 1] != *PHRASE_END) {
        reel_world_fail(world, "reel_tr_with needs a phrase, as reel_tr makes");
        return "";
    }
    reel_bytes made = {0};
    reel_bytes_print(&made, "%.*s" PHRASE_FIELD "%s" PHRASE_FIELD "%s" PHRASE_END, length - 1,
                     phrase, or_empty(name), or_empty(value));
    return keep(world, made);
}

const char *reel_untranslated(reel_world *world, const char *text) {
    reel_bytes made = {0};
    reel_translation_apply(NULL, or_empty(text), true, &made);
    return keep(world, made);
}
