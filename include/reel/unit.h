/// Units. The engine works in metres, kilograms, seconds and radians; a number that a person writes
/// for a field may have any other unit of the same kind, as in `140 mph`.
#ifndef REEL_UNIT_H
#define REEL_UNIT_H

#include <reel/memory.h>

/// Writes what a number in the unit `from` is multiplied by to be in the unit `to`, which may be
/// NULL for a plain number. The error lists the units that would do.
bool reel_unit_factor(const char *from, const char *to, double *factor, reel_error *error);

/// Reads the number that `text` starts with, and returns what follows it, without leading spaces;
/// NULL if it starts with no number.
const char *reel_unit_split(const char *text, double *number);

/// Reads text such as "140 mph", "30deg" or "5" as a number in `unit`.
bool reel_unit_read(const char *text, const char *unit, double *number, reel_error *error);

/// The number with the fewest decimals that gives `value` back when it is multiplied by `factor`.
double reel_unit_express(float value, double factor);

#endif
