// Reads the words and numbers of MD5 and BVH files. After the first failure every call does nothing
// and returns zero, so a reader checks `failed` only where it loops or allocates.
#ifndef REEL_SCANNER_H
#define REEL_SCANNER_H

#include "asset/model_private.h"

enum {
    SCANNER_NAME_SIZE = 256
};

typedef struct scanner {
    reel_source source;
    const char *path;
    reel_error *error;
    reel_model *model;
    // Memory that is freed once the file is read.
    reel_model *scratch;
    const char *next, *end;
    int line;
    // What is being read, such as "joint 'Hips'", for errors.
    char subject[SCANNER_NAME_SIZE + 64];
    bool failed;
} scanner;

// Makes a model by letting `read` go through the text of a file.
reel_model *scanner_run(reel_source source, const char *path, void (*read)(scanner *in),
                        reel_error *error);

bool scanner_fail(scanner *in, const char *format, ...) REEL_PRINTF(2);
void scanner_about(scanner *in, const char *format, ...) REEL_PRINTF(2);
void *scanner_alloc(scanner *in, reel_model *owner, size_t count, size_t item_size);

// Passes over spaces and comments. False at the end of the text.
bool scanner_has_more(scanner *in);
// Takes the next word if it is this one, in any letter case.
bool scanner_accept(scanner *in, const char *word);
bool scanner_expect(scanner *in, const char *word);
// Fails with what stands where `wanted` should.
bool scanner_unexpected(scanner *in, const char *wanted);
// A word, or text in quotes; or with `whole_line`, all up to a brace or the end of the line. It
// lives as long as the model.
const char *scanner_name(scanner *in, bool whole_line);
double scanner_number(scanner *in);
int scanner_integer(scanner *in, const char *what, int low, int high);
reel_vec3 scanner_vec3(scanner *in);
// How many of something follow, of which each takes at least two characters.
int scanner_count(scanner *in, const char *what);

#endif
