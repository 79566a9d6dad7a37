/// Phrases: text that is put into the player's language as it is drawn. A phrase is a string that
/// is the same in every language, and may be joined to others. One that these functions return is
/// valid until 32 more have been made. Lua has the same names, with a table of values.
#ifndef REEL_PHRASE_H
#define REEL_PHRASE_H

#include <reel/game.h>

/// A phrase. @c_only
const char *reel_tr(reel_world *world, const char *text);

/// A phrase with a context, which tells it from another with the same text. @c_only
const char *reel_trc(reel_world *world, const char *context, const char *text);

/// A phrase whose form depends on a count, which `{n}` shows. @c_only
const char *reel_trn(reel_world *world, const char *one, const char *many, int64_t count);

/// A phrase with a context and a count. @c_only
const char *reel_trnc(reel_world *world, const char *context, const char *one, const char *many,
                      int64_t count);

/// The phrase with a value for `{name}`, which may be a phrase too. @c_only
const char *reel_tr_with(reel_world *world, const char *phrase, const char *name,
                         const char *value);

/// Text with its phrases in the game's own words, as for a log.
const char *reel_untranslated(reel_world *world, const char *text);

#endif
