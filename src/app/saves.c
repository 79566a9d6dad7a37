// The game's saves: in the player's folder, or only in memory for a run that must leave none.
#include <stdlib.h>
#include <strings.h>

#include "app/app_private.h"
#include "base/file_limits.h"

bool app_find_save(const reel_app *app, const char *name, char path[REEL_PATH_SIZE],
                   reel_error *error) {
    if (!app->save_folder[0])
        return reel_fail(error, "%s: there is no save folder; set HOME or REEL_SAVE_DIR", name);
    return reel_folder_find(app->save_folder, name, path, error);
}

static app_save *find_in_memory(const reel_app *app, const char *name) {
    for (int i = 0; i < app->save_count; i++)
        if (strcasecmp((const char *)app->saves[i].name.data, name) == 0)
            return &app->saves[i];
    return NULL;
}

static void keep_in_memory(reel_app *app, const reel_message *message) {
    app_save *save = find_in_memory(app, message->name);
    if (!save && REEL_RESERVE(NULL, app->saves, app->save_capacity, app->save_count + 1)) {
        save = &app->saves[app->save_count];
        reel_bytes_print(&save->name, "%s", message->name);
        app->save_count += !save->name.failed;
    }
    if (save) {
        reel_bytes_free(&save->content);
        reel_bytes_append(&save->content, message->data, message->size);
    }
}

bool app_store_save(reel_app *app, const reel_message *message, reel_error *error) {
    char path[REEL_PATH_SIZE];
    if (app->def.forget_saves)
        keep_in_memory(app, message);
    return app->def.forget_saves || (app_find_save(app, message->name, path, error) &&
                                     reel_file_write(path, message->data, message->size, error));
}

void app_write_save(reel_app *app, const reel_message *message) {
    reel_error problem;
    if (!app_store_save(app, message, &problem))
        app_warn(app, problem.message);
}

bool app_remove_save(reel_app *app, const char *name, reel_error *error) {
    char path[REEL_PATH_SIZE];
    app_save *kept = find_in_memory(app, name);
    if (kept) {
        reel_bytes_free(&kept->name);
        reel_bytes_free(&kept->content);
        *kept = app->saves[--app->save_count];
        app->saves[app->save_count] = (app_save){0};
    }
    return app->def.forget_saves ||
           (app_find_save(app, name, path, error) && reel_file_remove(path, error));
}

bool app_read_save(reel_app *app, const char *name, reel_bytes *content) {
    const app_save *kept = find_in_memory(app, name);
    if (kept)
        reel_bytes_append(content, kept->content.data, kept->content.size);
    char path[REEL_PATH_SIZE];
    if (app->def.forget_saves || !app_find_save(app, name, path, NULL) || !reel_file_exists(path))
        return kept != NULL;
    reel_error problem;
    reel_bytes saved = {0};
    if (!reel_source_read_at_most((reel_source){0}, path, LARGEST_SAVE_FILE, &saved, &problem)) {
        app_warn(app, problem.message);
        return false;
    }
    reel_bytes_append(content, saved.data, saved.size);
    reel_bytes_free(&saved);
    return true;
}

void app_free_saves(reel_app *app) {
    for (int i = 0; i < app->save_count; i++) {
        reel_bytes_free(&app->saves[i].name);
        reel_bytes_free(&app->saves[i].content);
    }
    free(app->saves);
}
