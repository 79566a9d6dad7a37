// Data documents: the line that gives the version of their format.
#include <reel/data.h>

#include <math.h>

bool reel_data_check_version(const reel_data_entry *root, int newest, reel_error *error) {
    const reel_data_entry *earlier = NULL;
    for (const reel_data_entry *entry = root->first; entry; entry = entry->next) {
        if (!reel_data_is(entry, "version"))
            continue;
        double version = entry->value_count == 1 ? entry->values[0].token.number : 0;
        if (version < 1 || version != floor(version) || entry->block_end)
            return reel_data_fail(entry, NULL, error,
                                  "version is that of the file's format, as in: version 1");
        if (version > newest)
            return reel_data_fail(entry, entry->values, error,
                                  "this file has version %s, and this Reel reads up to %d: "
                                  "update Reel",
                                  entry->values[0].text, newest);
        if (earlier)
            return reel_data_fail(entry, NULL, error, "version was already set on line %d",
                                  earlier->name.token.line);
        earlier = entry;
    }
    return true;
}
