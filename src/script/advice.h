// What to write instead, for the slips in Lua tables that no nearest name explains.
#ifndef REEL_SCRIPT_ADVICE_H
#define REEL_SCRIPT_ADVICE_H

#include <reel/fields.h>

// For a field that a def does not have; NULL if there is none.
const char *advice_for_unknown_field(const reel_fields *fields, const char *name);

// For a field that was given a value of this Lua type, which it does not take; NULL if there is
// none.
const char *advice_for_wrong_type(const reel_field *field, int type);

#endif
