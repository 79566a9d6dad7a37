// Assimp crashes on some damaged files and takes any memory that a file asks for, so it runs in a
// process of its own.
#ifndef REEL_TOOL_IMPORT_CHILD_H
#define REEL_TOOL_IMPORT_CHILD_H

#include <reel/file.h>

typedef struct import_parts {
    reel_bytes *items;
    int count, capacity;
} import_parts;

// What the child does. Its source asks the parent for each file, so a take records them.
typedef bool import_work(int parent, reel_source source, const char *path, reel_error *error);

// Waits for `work`, and gives the parts that it sent. Free them even if it fails.
bool import_in_child(import_work *work, reel_source source, const char *path, import_parts *parts,
                     reel_error *error);
void import_parts_free(import_parts *parts);

// These are for the child.

void import_send(int parent, const void *data, size_t size);
// Allows as much more memory and time as a file of that size should need.
void import_limit(size_t file_size);
void import_lift_limits(void);

#endif
