// The kinds of ground.
#include <reel/ground.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/internal.h"
#include "embedded/built_in_surfaces.h"
#include "reel_fields.h"

int reel_grounds_find(const reel_grounds *grounds, const char *name, reel_error *error) {
    reel_suggestion nearest = {.wanted = name ? name : ""};
    for (int i = 0; i < grounds->count; i++)
        if (strcasecmp(grounds->names[i], nearest.wanted) == 0)
            return REEL_FIRST_GROUND + i;
    for (int i = 0; error && i < grounds->count; i++)
        reel_suggestion_offer(&nearest, grounds->names[i]);
    reel_fail(error, "unknown surface '%s'%s", nearest.wanted, nearest.hint);
    for (int i = 0; error && !nearest.hint[0] && i < grounds->count; i++)
        reel_fail(error, "%s%s%s", error->message, i ? ", " : "; there are ", grounds->names[i]);
    return 0;
}

const reel_ground_def *reel_grounds_at(const reel_grounds *grounds, int surface) {
    bool is_ground =
        grounds && surface >= REEL_FIRST_GROUND && surface < REEL_FIRST_GROUND + grounds->count;
    return is_ground ? &grounds->defs[surface - REEL_FIRST_GROUND] : NULL;
}

static bool read_ground(reel_grounds *grounds, const reel_data_entry *entry, reel_error *error) {
    if (!reel_data_is(entry, "surface") || entry->value_count != 1)
        return reel_data_fail(entry, NULL, error, "write each one as: surface NAME { ... }");
    const char *name = entry->values[0].text;
    int surface = reel_grounds_find(grounds, name, NULL);
    if (!surface && (grounds->count == REEL_MAX_GROUNDS || strlen(name) >= REEL_GROUND_NAME_SIZE))
        return reel_data_fail(entry, entry->values, error,
                              "there may be %d surfaces, with names of up to %d bytes",
                              REEL_MAX_GROUNDS, REEL_GROUND_NAME_SIZE - 1);
    int index = surface ? surface - REEL_FIRST_GROUND : grounds->count++;
    if (!surface) {
        memcpy(grounds->names[index], name, strlen(name) + 1);
        grounds->defs[index] = *(const reel_ground_def *)reel_ground_def_fields.defaults;
    }
    reel_ground_def changes = {0};
    if (!reel_data_read(entry, &(reel_data_target){&reel_ground_def_fields, &changes}, error))
        return false;
    return reel_data_overlay(&reel_ground_def_fields, &grounds->defs[index], &changes, error);
}

bool reel_grounds_read(reel_grounds *grounds, const reel_data *data, reel_error *error) {
    if (!reel_data_check_version(reel_data_root(data), 1, error))
        return false;
    reel_grounds *changed = malloc(sizeof *changed);
    if (!changed)
        return reel_fail(error, "out of memory");
    *changed = *grounds;
    const reel_data_entry *entry = reel_data_root(data)->first;
    while (entry && (reel_data_is(entry, "version") || read_ground(changed, entry, error)))
        entry = entry->next;
    if (!entry)
        *grounds = *changed;
    free(changed);
    return !entry;
}

bool reel_grounds_start(reel_grounds *grounds, reel_error *error) {
    memset(grounds, 0, sizeof *grounds);
    reel_data *data =
        reel_data_parse("built-in surfaces", built_in_surfaces, built_in_surfaces_size, error);
    bool is_read = data && reel_grounds_read(grounds, data, error);
    reel_data_destroy(data);
    return is_read;
}
