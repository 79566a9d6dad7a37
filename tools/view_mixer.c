// A slider changes the number in the file's text, and the mixer is made again from that text. What
// is saved therefore keeps its comments and its layout.
#include "view_mixer.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "inspect.h"

#define READING_ROOM ((size_t)256 << 20)

// The numbers that have a slider. One with an `owner` has it there even if it is not written.
static const struct slider {
    const char *name;
    float high;
    const char *owner;
    float unwritten;
} sliders[] = {{"speed", 3, "motion", 1},
               {"fade", 1, "transition", 0.2f},
               {"weight", 1, "layer", 1},
               {"smoothing", 1, "parameter", 0},
               {"bone", 1},
               {"phase", 1},
               {"warp", 1}};

// A mixer file that has been read.
typedef struct reading {
    reel_data *data;
    reel_arena *arena;
    reel_mixer_def def;
} reading;

// Takes over `data`, which may be NULL. End the reading even if this fails.
static bool begin_reading(reading *read, reel_data *data, reel_error *error) {
    *read = (reading){data, data ? reel_arena_create(READING_ROOM, error) : NULL};
    return read->arena && reel_mixer_read(data, read->arena, &read->def, error);
}

static void end_reading(reading *read) {
    reel_arena_destroy(read->arena);
    reel_data_destroy(read->data);
}

static bool suits_model(const reading *read, const char *file, reel_error *error) {
    char path[REEL_PATH_SIZE];
    reel_model *model = reel_path_beside(file, read->def.model, path, error)
                            ? reel_model_load((reel_source){0}, path, error)
                            : NULL;
    reel_rig *rig = model ? reel_rig_create(model, error) : NULL;
    bool suits = rig && reel_mixer_create(rig, &read->def, read->arena, error);
    reel_rig_destroy(rig);
    reel_model_destroy(model);
    return suits;
}

bool inspect_mixer(const tool_options *options, cJSON *facts, reel_error *error) {
    reading read;
    bool is_good =
        begin_reading(&read, reel_data_load((reel_source){0}, options->path, error), error) &&
        (!read.def.model || suits_model(&read, options->path, error));
    cJSON *parameters = cJSON_AddArrayToObject(facts, "parameters");
    cJSON *motions = cJSON_AddArrayToObject(facts, "motions");
    for (int i = 0; is_good && i < read.def.parameter_count; i++)
        cJSON_AddItemToArray(parameters, cJSON_CreateString(read.def.parameters[i].name));
    for (int i = 0; is_good && i < read.def.motion_count; i++)
        cJSON_AddItemToArray(motions, cJSON_CreateString(read.def.motions[i].name));
    cJSON_AddNumberToObject(facts, "layers", read.def.layer_count);
    cJSON_AddNumberToObject(facts, "transitions", read.def.transition_count);
    end_reading(&read);
    return is_good;
}

bool view_mixer_prepare(mixer_subject *shown, reel_error *error) {
    reading read;
    bool is_good =
        begin_reading(&read, reel_data_load((reel_source){0}, shown->path, error), error);
    if (is_good && !read.def.model)
        is_good = reel_fail(error, "%s: name the model to show it on, as in `model hero.glb`",
                            shown->path);
    is_good = is_good && suits_model(&read, shown->path, error);
    if (is_good)
        snprintf(shown->model, sizeof shown->model, "%s", read.def.model);
    end_reading(&read);
    return is_good;
}

// A text that makes no mixer leaves the model with the one that it has.
static void apply_text(reel_world *world, mixer_panel *panel, const char *file, reel_entity model) {
    reading read;
    reel_error error = {""};
    if (begin_reading(&read, reel_data_parse(file, panel->text, strlen(panel->text), &error),
                      &error) &&
        reel_mixer_create(reel_entity_rig(world, model), &read.def, read.arena, &error))
        reel_entity_set_mixer(world, model, &read.def);
    snprintf(panel->problem, sizeof panel->problem, "%.500s", error.message);
    end_reading(&read);
}

void view_mixer_load(reel_world *world, mixer_panel *panel, const mixer_subject *shown,
                     reel_entity model) {
    const char *text = reel_read_text(world, shown->file);
    if (reel_world_failure(world))
        return;
    if (strlen(text) >= sizeof panel->text) {
        reel_world_fail(world, "%s: is too long to be tuned", shown->file);
        return;
    }
    memcpy(panel->text, text, strlen(text) + 1);
    memset(panel->is_moved, 0, sizeof panel->is_moved);
    panel->is_edited = false;
    apply_text(world, panel, shown->file, model);
}

// The file keeps the line ends that it has.
static bool save_text(const char *text, const char *path, reel_error *error) {
    reel_bytes old = {0}, saved = {0};
    bool has_returns = reel_source_read((reel_source){0}, path, &old, NULL) && old.size > 0 &&
                       memchr(old.data, '\r', old.size);
    for (; *text; text++)
        reel_bytes_print(&saved, *text == '\n' && has_returns ? "\r%c" : "%c", *text);
    bool is_saved = saved.failed ? reel_fail(error, "out of memory")
                                 : reel_file_write(path, saved.data, saved.size, error);
    reel_bytes_free(&old);
    reel_bytes_free(&saved);
    return is_saved;
}

static void save(reel_world *world, mixer_panel *panel, mixer_subject *shown) {
    int room = REEL_COUNT(shown->saved_ticks);
    for (int i = 0; i < shown->save_count && i < room; i++)
        if (shown->saved_ticks[i] == reel_ticks(world))
            return;
    shown->saved_ticks[shown->save_count++ % room] = reel_ticks(world);
    reel_error error;
    if (!save_text(panel->text, shown->path, &error))
        fprintf(stderr, "%s\n", error.message);
}

// What a slider does to the text: `length` bytes at `start` become `replacement`.
typedef struct edit {
    const char *start;
    int length;
    char replacement[64];
} edit;

static const struct slider *slider_for(const reel_data_entry *entry) {
    for (int i = 0; i < REEL_COUNT(sliders); i++)
        if (reel_data_is(entry, sliders[i].name))
            return &sliders[i];
    return NULL;
}

static void tune_number(reel_world *world, const reel_data_entry *entry, const reel_token *token,
                        const char *label, edit *change) {
    const struct slider *known = slider_for(entry);
    double value =
        known ? reel_ui_slider(world, label, token->number, 0, fmax(known->high, token->number), 0)
              : reel_ui_number(world, label, token->number, NULL);
    if (value == token->number)
        return;
    *change = (edit){token->start, token->length};
    snprintf(change->replacement, sizeof change->replacement, "%g", round(value * 1000) / 1000);
}

// The edit that adds an entry at the end of a block, which is made if there is none.
static edit add_entry(const reel_data_entry *owner, const char *name, double value) {
    const reel_token *last =
        owner->value_count ? &owner->values[owner->value_count - 1].token : &owner->name.token;
    edit change = {owner->block_end ? owner->block_end : last->start + last->length};
    const char *before = owner->block_end ? "; " : " { ";
    for (; owner->block_end && isspace((unsigned char)change.start[-1]); change.start--)
        before = change.start[-1] == '\n' ? "\n    " : before;
    snprintf(change.replacement, sizeof change.replacement, "%s%s %g%s", before, name,
             round(value * 1000) / 1000, owner->block_end ? "" : " }");
    return change;
}

static void tune_unwritten(reel_world *world, const reel_data_entry *owner, edit *change) {
    for (const struct slider *each = sliders; each < sliders + REEL_COUNT(sliders); each++) {
        bool is_missing = each->owner && reel_data_is(owner, each->owner);
        for (const reel_data_entry *entry = owner->first; entry; entry = entry->next)
            is_missing &= !reel_data_is(entry, each->name);
        double value = is_missing
                           ? reel_ui_slider(world, each->name, each->unwritten, 0, each->high, 0)
                           : each->unwritten;
        if (value != each->unwritten)
            *change = add_entry(owner, each->name, value);
    }
}

static void tune_entry(reel_world *world, const reel_data_entry *entry, int index, edit *change) {
    char label[200];
    int length = snprintf(label, sizeof label, "%.40s", entry->name.text);
    for (int i = 0; i < entry->value_count && i < 2; i++)
        if (entry->values[i].token.kind != REEL_TOKEN_KIND_NUMBER)
            length +=
                snprintf(label + length, sizeof label - length, " %.60s", entry->values[i].text);
    bool has_more = entry->block_end != NULL;
    for (int i = 0; i < REEL_COUNT(sliders); i++)
        has_more |= sliders[i].owner && reel_data_is(entry, sliders[i].owner);
    // A slider keeps its key as its number comes to be written, so that the drag goes on.
    char key[16];
    snprintf(key, sizeof key, "%d", index);
    bool is_grouped = !slider_for(entry) || !slider_for(entry)->owner;
    if (is_grouped)
        reel_ui_group(world, key, false);
    for (int i = 0; i < entry->value_count; i++) {
        if (entry->values[i].token.kind == REEL_TOKEN_KIND_NUMBER) {
            tune_number(world, entry, &entry->values[i].token, label, change);
            snprintf(label + length, sizeof label - length, " %d", i + 2);
        }
    }
    label[length] = '\0';
    if (has_more && reel_ui_tree(world, label, NULL)) {
        int place = 0;
        for (const reel_data_entry *inner = entry->first; inner; inner = inner->next)
            tune_entry(world, inner, place++, change);
        tune_unwritten(world, entry, change);
        reel_ui_pop(world);
    }
    if (is_grouped)
        reel_ui_pop(world);
}

static void tune_text(reel_world *world, mixer_panel *panel, const char *file, reel_entity model) {
    reel_data *data = reel_data_parse(file, panel->text, strlen(panel->text), NULL);
    edit change = {0};
    int index = 0;
    for (const reel_data_entry *entry = data ? reel_data_root(data)->first : NULL; entry;
         entry = entry->next)
        if (!reel_data_is(entry, "model") && !reel_data_is(entry, "start"))
            tune_entry(world, entry, index++, &change);
    if (change.start && strlen(panel->text) + sizeof change.replacement < sizeof panel->text) {
        const char *text = reel_data_text(data);
        snprintf(panel->text, sizeof panel->text, "%.*s%s%s", (int)(change.start - text), text,
                 change.replacement, change.start + change.length);
        panel->is_edited = true;
        apply_text(world, panel, file, model);
    }
    reel_data_destroy(data);
}

static void set_parameters(reel_world *world, mixer_panel *panel, reel_entity model,
                           const reel_mixer *mixer) {
    const reel_mixer_def *def = reel_mixer_settings(mixer);
    for (int i = 0; i < def->parameter_count && i < MIXER_MOST_SLIDERS; i++) {
        const char *name = def->parameters[i].name;
        reel_vec2 range = reel_mixer_range(mixer, i);
        float old = panel->is_moved[i] ? panel->values[i] : reel_entity_mix(world, model, name);
        float value = def->parameters[i].trigger
                          ? (float)reel_ui_button(world, name)
                          : (float)reel_ui_slider(world, name, old, range.x, range.y, 0);
        if (value == old)
            continue;
        reel_entity_set_mix(world, model, name, value);
        panel->values[i] = value;
        panel->is_moved[i] = !def->parameters[i].trigger;
    }
}

static void choose_motion(reel_world *world, reel_entity model, const reel_mixer_def *def) {
    const char *names[MIXER_MOST_SLIDERS + 1] = {reel_entity_clip(world, model)};
    int count = 1, chosen = 0;
    for (int i = 0; i < def->motion_count && i < MIXER_MOST_SLIDERS; i++)
        if (strcmp(def->motions[i].name, names[0]) != 0)
            names[count++] = def->motions[i].name;
    chosen = reel_ui_choice(world, "Playing", chosen, names, count);
    if (chosen > 0)
        reel_entity_play(world, model, names[chosen], NULL);
    reel_layer_status status = reel_entity_clip_status(world, model, NULL);
    reel_ui_progress(world, "Time", status.end > 0 ? (float)status.time / status.end : 0, NULL);
    for (int i = 0; i < def->layer_count; i++)
        if (def->layers[i].name)
            reel_ui_value(world, def->layers[i].name,
                          reel_entity_clip_status(world, model, def->layers[i].name).motion);
}

void view_mixer_draw(reel_world *world, mixer_panel *panel, mixer_subject *shown,
                     reel_entity model) {
    const char *event;
    if (reel_entity_clip_events(world, model, &event, 1) > 0)
        snprintf(panel->last_event, sizeof panel->last_event, "%.40s at %.2f s", event,
                 reel_time(world));
    if (!reel_ui_window(world, "Mixer",
                        &(reel_panel_def){.position = {-12, 12}, .width = 340, .height = 696}))
        return;
    const reel_mixer *mixer = reel_entity_mixer(world, model);
    if (mixer) {
        choose_motion(world, model, reel_mixer_settings(mixer));
        reel_ui_value(world, "Last event", panel->last_event);
        reel_ui_heading(world, "Parameters");
        set_parameters(world, panel, model, mixer);
    }
    reel_ui_heading(world, shown->file);
    reel_ui_group(world, "file", !panel->is_edited || panel->problem[0]);
    if (reel_ui_button(world, "Save"))
        save(world, panel, shown);
    reel_ui_pop(world);
    tune_text(world, panel, shown->file, model);
    if (panel->problem[0])
        reel_ui_label(world, panel->problem, NULL);
    reel_ui_pop(world);
}
