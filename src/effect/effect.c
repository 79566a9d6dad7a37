// From a file or a def to an effect that is checked and owns all that it points to.
#include <reel/effect_data.h>

#include <stdlib.h>
#include <string.h>

#include <reel/data.h>
#include <reel/hash.h>

#include "reel_fields.h"

#define READING_ARENA_SIZE ((size_t)1 << 30)
#define SHORTEST_INTERVAL 0.001f

struct reel_effect_storage {
    void **blocks;
    int count, capacity;
};

typedef struct builder {
    reel_effect_data *effect;
    reel_source source;
    // The file and its entries, or NULL for a def.
    const char *path;
    const reel_data_entry *root;
    // The part that is being built.
    const char *kind;
    int index;
    reel_error *error;
} builder;

float reel_curve_at(const float *values, int count, float share) {
    float place = reel_clamp(share, 0, 1) * (float)(count - 1);
    int below = (int)place, above = below + 1 < count ? below + 1 : below;
    return reel_lerp(values[below], values[above], place - (float)below);
}

static const reel_data_entry *find_entry(const reel_data_entry *block, const char *name, int skip) {
    for (const reel_data_entry *entry = block ? block->first : NULL; entry; entry = entry->next)
        if (reel_data_is(entry, name) && skip-- == 0)
            return entry;
    return NULL;
}

// Puts the place of a field of the current part, or else of the part, before the error's message.
static bool blame(const builder *build, const char *field) {
    const reel_data_entry *part = find_entry(build->root, build->kind, build->index);
    const reel_data_entry *entry = find_entry(part, field, 0);
    entry = entry ? entry : part;
    if (!entry)
        return reel_fail_within(build->error, "%s %d", build->kind, build->index + 1);
    return reel_fail_within(build->error, "%s:%d:%d", entry->file, entry->name.token.line,
                            entry->name.token.column);
}

static bool refuse(const builder *build, const char *field, const char *cause) {
    reel_fail(build->error, "%s", cause);
    return blame(build, field);
}

static void *keep(builder *build, const void *data, size_t size) {
    struct reel_effect_storage *storage = build->effect->storage;
    void *copy = REEL_RESERVE(NULL, storage->blocks, storage->capacity, storage->count + 1)
                     ? malloc(size)
                     : NULL;
    if (!copy) {
        reel_fail(build->error, "out of memory for an effect");
        return NULL;
    }
    storage->blocks[storage->count++] = copy;
    return memcpy(copy, data, size);
}

static void note(builder *build, const void *data, size_t size) {
    build->effect->hash = reel_hash_bytes(build->effect->hash, data, size);
}

// Gives a resolved part its own copy of a field's text or curve, and hashes the field.
static bool own_field(builder *build, const reel_field *field, char *part) {
    const void *pointer = NULL;
    size_t size = field->size;
    if (field->form == REEL_FIELD_FORM_SINGLE && field->type != REEL_FIELD_TYPE_TEXT) {
        note(build, part + field->offset, size);
        return true;
    }
    memcpy((void *)&pointer, part + field->offset, sizeof pointer);
    if (field->form == REEL_FIELD_FORM_LIST) {
        int count = *(const int *)(part + field->count_offset);
        if (count > REEL_MAX_CURVE_VALUES) {
            reel_fail(build->error, "%s can have at most %d values", field->name,
                      REEL_MAX_CURVE_VALUES);
            return blame(build, field->name);
        }
        size *= (size_t)count;
    } else {
        size = pointer && *(const char *)pointer ? strlen(pointer) + 1 : 0;
    }
    pointer = size > 0 ? keep(build, pointer, size) : NULL;
    memcpy(part + field->offset, (const void *)&pointer, sizeof pointer);
    if (pointer)
        note(build, pointer, size);
    return pointer || size == 0;
}

static bool load_image(builder *build, const char *name, reel_effect_image *loaded) {
    char beside[REEL_PATH_SIZE];
    if (!name)
        return true;
    if (!build->path || reel_path_beside(build->path, name, beside, build->error))
        loaded->image = reel_image_load(build->source, build->path ? beside : name, build->error);
    const reel_image *image = loaded->image;
    if (!image)
        return blame(build, "texture");
    loaded->hash = reel_hash_bytes((uint64_t)image->width, image->pixels,
                                   (size_t)image->width * (size_t)image->height * 4);
    note(build, &loaded->hash, sizeof loaded->hash);
    return true;
}

static void default_curve(const float **values, int *count, const float *usual) {
    if (*count == 0) {
        *values = usual;
        *count = 1;
    }
}

static void last_until(builder *build, float seconds) {
    build->effect->length = reel_max(build->effect->length, seconds);
}

static bool check_births(const builder *build, const reel_emitter_def *emitter, float life) {
    if ((emitter->burst > 0) + (emitter->rate > 0) + (emitter->trail > 0) != 1)
        return refuse(build, "", "an emitter needs just one of burst, rate and trail");
    if (emitter->interval > 0 && emitter->burst == 0)
        return refuse(build, "interval", "interval is the time between bursts, so it needs burst");
    if (emitter->interval > 0 && emitter->interval < SHORTEST_INTERVAL)
        return refuse(build, "interval", "interval must be at least 0.001");
    float rate = emitter->interval > 0 ? (float)emitter->burst / emitter->interval : emitter->rate;
    float alive = rate * (emitter->duration > 0 ? reel_min(life, emitter->duration) : life);
    if (alive <= REEL_MAX_EMITTER_PARTICLES)
        return true;
    reel_fail(build->error, "%.0f particles would live at once, and the most is %d", alive,
              REEL_MAX_EMITTER_PARTICLES);
    return blame(build, emitter->rate > 0 ? "rate" : "burst");
}

static bool check_motion(const builder *build, const reel_emitter_def *emitter) {
    if (emitter->hollow > emitter->spread)
        return refuse(build, "hollow", "hollow cannot be more than spread");
    if (!(reel_vec3_length(emitter->direction) > 1e-6f))
        return refuse(build, "direction", "direction cannot be zero");
    if (emitter->collide && (emitter->carried || emitter->facing >= REEL_FACING_RIBBON))
        return refuse(build, "collide", "particles that are carried or joined cannot collide");
    if (!emitter->texture && emitter->columns * emitter->rows > 1)
        return refuse(build, "columns", "columns and rows need a texture");
    return true;
}

static bool finish_emitter(builder *build, void *part) {
    static const float zero = 0, one = 1, usual_size = 0.1f;
    static const reel_color white = {1, 1, 1, 1};
    reel_emitter_def *emitter = part;
    reel_effect_data *effect = build->effect;
    float life = emitter->life * (1 + emitter->life_vary);
    if (!check_births(build, emitter, life) || !check_motion(build, emitter))
        return false;
    emitter->direction = reel_vec3_normalize(emitter->direction);
    default_curve(&emitter->size, &emitter->size_count, &usual_size);
    default_curve(&emitter->alpha, &emitter->alpha_count, &one);
    default_curve(&emitter->glow, &emitter->glow_count, &zero);
    default_curve(&emitter->additive, &emitter->additive_count, &zero);
    if (emitter->color_count == 0) {
        emitter->color = &white;
        emitter->color_count = 1;
    }
    bool is_single = emitter->burst > 0 && emitter->interval == 0;
    effect->is_endless |= !is_single && emitter->duration == 0;
    effect->longest_life = reel_max(effect->longest_life, life);
    last_until(build, emitter->delay + (is_single ? 0 : emitter->duration) + life);
    return load_image(build, emitter->texture, &effect->emitter_images[build->index]);
}

static bool finish_decal(builder *build, void *part) {
    const reel_decal_def *decal = part;
    return load_image(build, decal->texture, &build->effect->decal_images[build->index]);
}

static bool finish_light(builder *build, void *part) {
    static const float one = 1;
    reel_effect_light_def *light = part;
    if (light->intensity_count > 1 && light->duration == 0)
        return refuse(build, "intensity", "a light with a curve needs a duration");
    default_curve(&light->intensity, &light->intensity_count, &one);
    build->effect->is_endless |= light->duration == 0;
    last_until(build, light->delay + light->duration);
    return true;
}

// A file's path counts from the effect's. A name with no extension is the game's to define.
static bool finish_sound(builder *build, void *part) {
    reel_effect_sound_def *sound = part;
    if (!sound->name)
        return refuse(build, "", "a sound needs a name");
    build->effect->is_endless |= sound->loop;
    if (!build->path || !strchr(sound->name, '.'))
        return true;
    char beside[REEL_PATH_SIZE];
    reel_bytes bytes = {0};
    if (!reel_path_beside(build->path, sound->name, beside, build->error) ||
        !reel_source_read(build->source, beside, &bytes, build->error))
        return blame(build, "name");
    reel_bytes_free(&bytes);
    sound->name = keep(build, beside, strlen(beside) + 1);
    return sound->name != NULL;
}

static bool finish_shake(builder *build, void *part) {
    const reel_shake_def *shake = part;
    last_until(build, shake->delay + shake->duration);
    return true;
}

typedef bool (*finisher)(builder *build, void *part);

// Replaces one of the def's lists by a finished copy.
static bool build_parts(builder *build, const char *kind, finisher finish) {
    const reel_field *list = reel_fields_find(&reel_effect_def_fields, kind, NULL);
    char *def = (char *)&build->effect->def, *parts = NULL;
    int count = *(const int *)(def + list->count_offset);
    build->kind = kind;
    build->index = REEL_MAX_EFFECT_PARTS;
    if (count > REEL_MAX_EFFECT_PARTS) {
        reel_fail(build->error, "%s can come at most %d times", kind, REEL_MAX_EFFECT_PARTS);
        return blame(build, "");
    }
    memcpy((void *)&parts, def + list->offset, sizeof parts);
    parts = count > 0 ? keep(build, parts, list->size * (size_t)count) : NULL;
    memcpy(def + list->offset, (const void *)&parts, sizeof parts);
    note(build, &count, sizeof count);
    for (build->index = 0; parts && build->index < count; build->index++) {
        char *part = parts + list->size * (size_t)build->index;
        if (!reel_fields_resolve(list->fields, part, build->error))
            return blame(build, "");
        for (int i = 0; i < list->fields->count; i++)
            if (!own_field(build, &list->fields->items[i], part))
                return false;
        if (finish && !finish(build, part))
            return false;
    }
    return parts || count == 0;
}

static reel_effect_data *build_effect(builder *build, const reel_effect_def *def) {
    reel_effect_data *effect = build->effect = calloc(1, sizeof *effect);
    if (effect) {
        effect->storage = calloc(1, sizeof *effect->storage);
        effect->def = def ? *def : (reel_effect_def){0};
    }
    bool is_built = (effect && effect->storage) || reel_fail(build->error, "out of memory");
    if (is_built && reel_fields_resolve(&reel_effect_def_fields, &effect->def, build->error) &&
        build_parts(build, "emitter", finish_emitter) &&
        build_parts(build, "decal", finish_decal) && build_parts(build, "light", finish_light) &&
        build_parts(build, "sound", finish_sound) && build_parts(build, "shake", finish_shake) &&
        build_parts(build, "ripple", NULL))
        return effect;
    reel_effect_data_destroy(effect);
    return NULL;
}

reel_effect_data *reel_effect_data_create(reel_source source, const reel_effect_def *def,
                                          reel_error *error) {
    return build_effect(&(builder){.source = source, .error = error}, def);
}

#define BUILTIN "builtin:"

static void fail_unknown_builtin(const char *path, reel_error *error) {
    reel_suggestion nearest = {.wanted = path}, bare = {.wanted = path + strlen(BUILTIN)};
    for (int i = 0; reel_effect_builtin_name(i); i++) {
        reel_suggestion_offer(&nearest, reel_effect_builtin_name(i));
        reel_suggestion_offer(&bare, reel_effect_builtin_name(i) + strlen(BUILTIN));
    }
    // With the prefix, every name seems near.
    reel_fail(error, "%s: no such built-in effect%s", path, bare.hint[0] ? nearest.hint : "");
    for (int i = 0; error && !bare.hint[0] && reel_effect_builtin_name(i); i++)
        reel_fail(error, "%s%s%s", error->message, i ? ", " : "; there are ",
                  reel_effect_builtin_name(i) + strlen(BUILTIN));
}

static reel_data *read_document(reel_source source, const char *path, reel_error *error) {
    const char *text = reel_effect_builtin_text(path);
    if (text)
        return reel_data_parse(path, text, strlen(text), error);
    if (strncmp(path, BUILTIN, strlen(BUILTIN)) == 0) {
        fail_unknown_builtin(path, error);
        return NULL;
    }
    reel_data *data = reel_data_load(source, path, error);
    for (int i = 0; !data && error && reel_effect_builtin_name(i); i++)
        if (strcmp(reel_effect_builtin_name(i) + strlen(BUILTIN), path) == 0)
            reel_fail(error, "%s (did you mean '" BUILTIN "%s'?)", error->message, path);
    return data;
}

reel_effect_data *reel_effect_data_load(reel_source source, const char *path, reel_error *error) {
    reel_data *data = read_document(source, path, error);
    reel_arena *arena = data ? reel_arena_create(READING_ARENA_SIZE, error) : NULL;
    reel_effect_def def = {0};
    reel_data_target target = {&reel_effect_def_fields, &def, .arena = arena};
    reel_effect_data *effect = NULL;
    if (arena && !reel_data_root(data)->first) {
        reel_fail(error, "%s: is empty; an effect needs an emitter or another part", path);
    } else if (arena && reel_data_read(reel_data_root(data), &target, error)) {
        builder build = {
            .source = source, .path = path, .root = reel_data_root(data), .error = error};
        effect = build_effect(&build, &def);
    }
    reel_arena_destroy(arena);
    reel_data_destroy(data);
    return effect;
}

void reel_effect_data_destroy(reel_effect_data *effect) {
    if (!effect)
        return;
    for (int i = 0; i < REEL_MAX_EFFECT_PARTS; i++) {
        reel_image_destroy(effect->emitter_images[i].image);
        reel_image_destroy(effect->decal_images[i].image);
    }
    for (int i = 0; effect->storage && i < effect->storage->count; i++)
        free(effect->storage->blocks[i]);
    if (effect->storage)
        free((void *)effect->storage->blocks);
    free(effect->storage);
    free(effect);
}
