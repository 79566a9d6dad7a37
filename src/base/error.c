#include <reel/error.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_NAME_LENGTH = 80
};

bool reel_fail(reel_error *error, const char *format, ...) {
    if (!error)
        return false;
    reel_error fresh; // The arguments may point into the old message.
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    memcpy(error->message, fresh.message, strlen(fresh.message) + 1);
    return false;
}

bool reel_fail_within(reel_error *error, const char *format, ...) {
    if (!error)
        return false;
    char place[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return reel_fail(error, "%s: %s", place, error->message);
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours, ignoring letter case.
static int edit_distance(const char *from, int from_length, const char *to, int to_length) {
    int cost[MAX_NAME_LENGTH + 1][MAX_NAME_LENGTH + 1];
    for (int i = 0; i <= from_length; i++) {
        for (int j = 0; j <= to_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int change = cost[i - 1][j - 1] + (lower(from[i - 1]) != lower(to[j - 1]));
            cost[i][j] = least(change, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[from_length][to_length];
}

void reel_suggestion_offer(reel_suggestion *suggestion, const char *name) {
    size_t wanted_length = strlen(suggestion->wanted), length = strlen(name);
    if (wanted_length > MAX_NAME_LENGTH || length > MAX_NAME_LENGTH || length == 0)
        return;
    int distance = edit_distance(suggestion->wanted, (int)wanted_length, name, (int)length);
    bool is_part = wanted_length >= 3 && length >= 3 &&
                   (strstr(name, suggestion->wanted) ||
                    (strstr(suggestion->wanted, name) && length * 2 >= wanted_length));
    bool is_near = distance <= 1 + (int)wanted_length / 4 || is_part;
    if (!is_near || (suggestion->hint[0] && distance >= suggestion->distance))
        return;
    suggestion->distance = distance;
    snprintf(suggestion->hint, sizeof suggestion->hint, " (did you mean '%s'?)", name);
}
