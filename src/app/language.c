// The player's language, which follows their setting while the game runs.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/app_private.h"
#include "asset/internal.h"

// A run without a window gives the same picture on every machine.
static const char *system_language(const reel_app *app) {
    static const char *const variables[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    for (int i = 0; !app->def.headless && i < REEL_COUNT(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && *value)
            return value[0] == 'C' ? "en" : value;
    }
    return "en";
}

static void load(reel_app *app) {
    app_language *language = &app->language;
    reel_error error;
    reel_translation_destroy(language->translation);
    language->stamp = reel_translation_stamp(app->folder, language->name);
    language->translation = reel_translation_load(app->folder, language->name, &error);
    if (!language->translation)
        app_warn(app, error.message);
    app->needs_drawing = true;
}

const app_language *app_current_language(reel_app *app) {
    reel_bytes setting = {0};
    const char *wanted = getenv("REEL_LANGUAGE");
    if (!wanted || !*wanted) {
        bool is_set = reel_settings_lookup(app->settings, "language", &setting) && setting.size;
        wanted = is_set ? (const char *)setting.data : system_language(app);
    }
    char name[sizeof app->language.name];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(wanted, ".:@/"), wanted);
    reel_bytes_free(&setting);
    if (strcmp(name, app->language.name) != 0) {
        memcpy(app->language.name, name, sizeof name);
        load(app);
    }
    return &app->language;
}

void app_watch_language(reel_app *app) {
    const app_language *language = app_current_language(app);
    if (reel_translation_stamp(app->folder, language->name) != language->stamp)
        load(app);
}
