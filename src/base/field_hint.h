// A hint for a field that is given one level too high.
#ifndef REEL_FIELD_HINT_H
#define REEL_FIELD_HINT_H

#include <reel/fields.h>

// Names the structs inside `fields` that have the wanted field, unless a slip of one letter
// explains it.
void field_hint_nested(const reel_fields *fields, reel_suggestion *suggestion);

#endif
