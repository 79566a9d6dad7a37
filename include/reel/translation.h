/// A game's text in one language. It is for the view and for tools: a world deals in phrases, which
/// are the same in every language.
#ifndef REEL_TRANSLATION_H
#define REEL_TRANSLATION_H

#include <reel/file.h>

/// The folder of a game that holds its translations.
#define REEL_LANGUAGE_FOLDER "languages"

/// The language that shows which text is not translated, and which has too little room.
#define REEL_PSEUDO_LANGUAGE "pseudo"

/// The messages of one language.
typedef struct reel_translation reel_translation;

/// Reads a language, such as "pt_BR", from a game's folder: `pt_BR.po`, `pt.po` and those columns
/// of `strings.csv`. The first that has a message counts, and any of them may be absent.
reel_translation *reel_translation_load(const char *folder, const char *language,
                                        reel_error *error);

/// Frees a translation. Accepts NULL.
void reel_translation_destroy(reel_translation *translation);

/// Finds the recording in a language that stands for a sound of the game's.
bool reel_translation_find_sound(const char *folder, const char *language, const char *sound,
                                 char found[REEL_PATH_SIZE]);

/// Appends text as the player reads it, with its phrases put into words. With a NULL translation
/// those are the game's own words. Unless it is `verbatim`, a text that is itself a message is
/// translated too, and braces in values are doubled, so that they are not taken for controls.
void reel_translation_apply(const reel_translation *translation, const char *text, bool verbatim,
                            reel_bytes *shown);

#endif
