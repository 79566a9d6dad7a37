// The list of targets, and the checks that they share.
#include "fuzz.h"

#include <stdio.h>

#include <reel/hash.h>

#define TARGET(name) extern const fuzz_target fuzz_##name;
#include "target_list.inc"
#undef TARGET

static const struct {
    const char *name;
    const fuzz_target *target;
} targets[] = {
#define TARGET(name) {#name, &fuzz_##name},
#include "target_list.inc"
};

const char *fuzz_name(int index) {
    return index < REEL_COUNT(targets) ? targets[index].name : NULL;
}

const fuzz_target *fuzz_find(const char *name) {
    for (int i = 0; i < REEL_COUNT(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return targets[i].target;
    return NULL;
}

bool fuzz_run(const fuzz_target *target, const uint8_t *data, size_t size, reel_error *error) {
    error->message[0] = 0;
    bool is_taken = target->read(data, size, error);
    fuzz_expect(is_taken || error->message[0], "a refusal has a message");
    return is_taken;
}

void fuzz_expect(bool holds, const char *promise) {
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

// Through memcpy, which the sanitizers check in one go.
void fuzz_touch(const void *data, size_t size) {
    static uint8_t *volatile room;
    room = malloc(size + 1);
    if (room && size > 0)
        memcpy(room, data, size);
    free(room);
}

void fuzz_touch_text(const char *text) {
    if (text)
        fuzz_touch(text, strlen(text));
}
