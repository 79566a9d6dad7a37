// Arithmetic on time and parameters, such as "0.5 + 0.5 * sin(time * 3)".
#ifndef REEL_ASSET_EXPRESSION_H
#define REEL_ASSET_EXPRESSION_H

#include <reel/error.h>

typedef struct expression_step {
    int operation;
    double number;
} expression_step;

// The steps of many expressions, in postfix order. Starts zeroed.
typedef struct expression_code {
    expression_step *steps;
    int count, capacity;
} expression_code;

// Without steps it is `constant`.
typedef struct expression {
    int first, count;
    double constant;
} expression;

// Variables are numbered by their place in `names`, which ends with NULL. After a failure `*place`
// is the offset in `text` that the message is about.
bool expression_compile(expression_code *code, const char *text, const char *const *names,
                        expression *result, int *place, reel_error *error);

// A result that is not finite is 0.
double expression_value(const expression_code *code, const expression *compiled,
                        const double *variables);

// Whether expressions give this name a meaning of their own.
bool expression_reserves(const char *name);

// The length of the name that `text` starts with, or 0.
int expression_name_length(const char *text);

#endif
