/// Errors. The library never exits, aborts or prints: a function that can fail returns false or
/// NULL and fills in the `reel_error` that it was given, which may be NULL.
#ifndef REEL_ERROR_H
#define REEL_ERROR_H

#include <stdbool.h>

#if !defined(__MINGW32__) || defined(__clang__)
/// Lets the compiler check the arguments of a function that formats like `printf`.
#define REEL_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
// There `printf` means the formats of Windows, which lack `%zu`.
#define REEL_PRINTF(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#endif

/// Why something failed.
typedef struct reel_error {
    /// `file:line:column: cause`, with as much of the place as is known.
    char message[2048];
} reel_error;

/// Sets the message and returns false, for `return reel_fail(error, ...)`.
bool reel_fail(reel_error *error, const char *format, ...) REEL_PRINTF(2);

/// Puts a place and ": " before the message that `error` already holds, and returns false.
bool reel_fail_within(reel_error *error, const char *format, ...) REEL_PRINTF(2);

/// Finds the known name nearest to a misspelt one. Set `wanted`, offer each known name, then read
/// `hint`.
typedef struct reel_suggestion {
    /// The name that was not found.
    const char *wanted;
    /// The edit distance to the nearest name so far.
    int distance;
    /// " (did you mean 'x'?)", or empty while no name is near.
    char hint[112];
} reel_suggestion;

/// Offers one known name.
void reel_suggestion_offer(reel_suggestion *suggestion, const char *name);

#endif
