// The files of the projects that `reel new` makes. The build lists those in this folder.
#ifndef REEL_TOOL_TEMPLATES_H
#define REEL_TOOL_TEMPLATES_H

#include <reel/fields.h>

typedef struct template_file {
    // The name of its template; empty for one of the files that several share. NULL ends the list.
    const char *template_name;
    const char *name, *data;
    const size_t *size;
} template_file;

extern const template_file template_files[];
// Their values count from 1.
extern const reel_choice template_choices[];

#endif
