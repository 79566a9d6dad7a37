/// The data syntax, which all of the engine's text files share. An entry is a name, then values up
/// to the end of the line or a `;`, then perhaps a block of entries in braces. Comments are as in
/// C. A document can be changed without disturbing its comments or order.
#ifndef REEL_DATA_H
#define REEL_DATA_H

#include <reel/fields.h>
#include <reel/file.h>

/// What a token is.
typedef enum reel_token_kind {
    /// The end of the text.
    REEL_TOKEN_KIND_END,
    /// The end of a line.
    REEL_TOKEN_KIND_NEWLINE,
    /// A name, a path, a control such as `-key:a` or a colour such as `#ff8800`.
    REEL_TOKEN_KIND_WORD,
    /// A decimal number.
    REEL_TOKEN_KIND_NUMBER,
    /// Text in double quotes.
    REEL_TOKEN_KIND_STRING,
    /// One character of punctuation.
    REEL_TOKEN_KIND_SYMBOL,
} reel_token_kind;

/// One piece of a text.
typedef struct reel_token {
    /// What it is.
    reel_token_kind kind;
    /// Where it starts in the text.
    const char *start;
    /// Its length in bytes, with any quotes.
    int length;
    /// Where it is, from 1. Columns count characters.
    int line, column;
    /// The value of a number.
    double number;
} reel_token;

/// Cuts a text into tokens. Set `file` and `text`, and leave the rest zero.
typedef struct reel_lexer {
    /// What errors call the text.
    const char *file;
    /// What is left to read: UTF-8 with `\n` line ends and an ending zero.
    const char *text;
    /// How many lines, and how many characters of this line, have been read.
    int lines_read, columns_read;
    /// Set it for text with arithmetic, such as a GUI script. Then a word has no sign and ends at
    /// any punctuation but `.` and `::`, and a backslash that starts no escape stands for itself.
    bool is_code;
} reel_lexer;

/// Reads the next token, passing over spaces and comments.
bool reel_lexer_next(reel_lexer *lexer, reel_token *token, reel_error *error);

/// One value of an entry.
typedef struct reel_data_value {
    /// Its kind, place and number.
    reel_token token;
    /// What it says, without quotes or escapes.
    const char *text;
} reel_data_value;

/// A name with its values and its block. It is valid until its document changes.
typedef struct reel_data_entry {
    /// The file that it is in.
    const char *file;
    /// The word that it starts with.
    reel_data_value name;
    /// The values after the name.
    const reel_data_value *values;
    /// How many values it has.
    int value_count;
    /// The brace that closes its block; NULL if it has no block.
    const char *block_end;
    /// The first entry of its block, or NULL.
    const struct reel_data_entry *first;
    /// The entry after it in the same block, or NULL.
    const struct reel_data_entry *next;
} reel_data_entry;

/// A text and its entries.
typedef struct reel_data reel_data;

/// Reads a document that is in memory, in any encoding that `reel_text_normalize` knows. Errors
/// call it `file`.
reel_data *reel_data_parse(const char *file, const void *text, size_t size, reel_error *error);

/// Reads a document from a file.
reel_data *reel_data_load(reel_source source, const char *path, reel_error *error);

/// Writes a document atomically, as UTF-8 with the line ends that it came with.
bool reel_data_save(const reel_data *data, const char *path, reel_error *error);

/// Frees a document. Accepts NULL.
void reel_data_destroy(reel_data *data);

/// The document's text.
const char *reel_data_text(const reel_data *data);

/// The entry whose block is the whole document.
const reel_data_entry *reel_data_root(const reel_data *data);

/// Finds an entry by its name and first values, with `>` to go into a block, as in
/// "player 2 > action jump". Of several it finds the last; NULL if there is none.
const reel_data_entry *reel_data_find(const reel_data *data, const char *path);

/// Whether an entry has this name, in any letter case.
bool reel_data_is(const reel_data_entry *entry, const char *name);

/// Fails with the place of a value, or of the entry if `value` is NULL, before the message.
bool reel_data_fail(const reel_data_entry *entry, const reel_data_value *value, reel_error *error,
                    const char *format, ...) REEL_PRINTF(4);

/// Reads a value as `true` or `false`, which may also be written on, off, yes, no, 1 or 0.
bool reel_data_flag(const reel_data_value *value, bool *flag);

/// The unit that an entry ends in, as in `speed 140 mph` or `angle 30deg`; empty if it has none.
const char *reel_data_unit(const reel_data_entry *entry);

/// Checks the optional line `version N` of a document: it fails if N is above `newest`.
bool reel_data_check_version(const reel_data_entry *root, int newest, reel_error *error);

/// Where the entries of a block go.
typedef struct reel_data_target {
    /// The description of a def, or NULL.
    const reel_fields *fields;
    /// The def. Its text fields will point into the document.
    void *def;
    /// Names of entries that the caller reads itself, ending with NULL; or NULL.
    const char *const *others;
    /// Another def that takes entries of the same block, or NULL.
    const struct reel_data_target *next;
    /// Where the items of lists and pointers are put; NULL if the def has none.
    reel_arena *arena;
    /// For a whole document, the newest version of its format that the reader knows; 0 means 1.
    int version;
} reel_data_target;

/// Sets the fields that the entries of a block name, and leaves the others. A zero becomes
/// `REEL_ZERO`, so resolve the def afterwards. A struct is a block, and a list of structs repeats
/// the entry. Given the root, it first checks the version, unless the target has that name.
bool reel_data_read(const reel_data_entry *block, const reel_data_target *target,
                    reel_error *error);

/// Reads one entry, as `reel_data_read` does.
bool reel_data_read_entry(const reel_data_entry *entry, const reel_data_target *target,
                          reel_error *error);

/// Replaces the values that follow `path`, adding the entry and its blocks if need be. `values` is
/// in the data syntax; NULL removes the entry.
bool reel_data_set(reel_data *data, const char *path, const char *values, reel_error *error);

/// `reel_data_set` with one field of a resolved def, which is not a struct. An entry that has a
/// unit keeps it.
bool reel_data_set_field(reel_data *data, const char *path, const reel_field *field,
                         const void *def, reel_error *error);

/// Makes the block at `path` ("" for the whole document) say what a resolved def holds. It touches
/// only the entries that differ, and adds none for a field at its default. It leaves lists
/// of structs, and pointers to them, as they are.
bool reel_data_write(reel_data *data, const char *path, const reel_fields *fields, const void *def,
                     reel_error *error);

/// Appends the values of one field of a resolved def, which is not a struct.
void reel_data_print_field(reel_bytes *bytes, const reel_field *field, const void *def);

/// Appends text as a string of the data syntax.
void reel_data_print_text(reel_bytes *bytes, const char *text);

/// Appends the shortest number that reads back the same, as a `float` if `single` is set.
void reel_data_print_number(reel_bytes *bytes, double number, bool single);

#endif
