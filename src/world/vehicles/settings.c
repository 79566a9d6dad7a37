// The files of cars and surfaces, and their tuning panels.
#include "base/internal.h"
#include "world/vehicles/vehicles.h"

#include <stdio.h>
#include <string.h>

#include <reel/tuning.h>

#include "reel_fields.h"

// What a body that slides on tarmac rubs with.
#define SLIDING_FRICTION 0.6f

void world_vehicle_retune(reel_world *world, world_vehicle *vehicle) {
    const reel_vehicle_def *defaults = reel_vehicle_def_fields.defaults;
    reel_vehicle_def def = vehicle->file ? vehicle->file->def : *defaults;
    reel_error error;
    if (reel_data_overlay(&reel_vehicle_def_fields, &def, &vehicle->own, &error))
        reel_vehicle_configure(vehicle->car, reel_world_physics(world), &def);
    else
        reel_world_fail(world, "vehicle: %s", error.message);
}

static void car_changed(reel_world *world, const reel_tuning *panel, const reel_field *field) {
    (void)field;
    const world_vehicles *all = world_vehicles_of(world);
    for (int i = 0; i < all->count; i++) {
        world_vehicle *vehicle = world_vehicle_at(world, all->owners[i]);
        if (vehicle->file && &vehicle->file->def == reel_tuning_describe(panel)->values)
            world_vehicle_retune(world, vehicle);
    }
}

static car_file *open_car_file(reel_world *world, const char *path) {
    world_vehicles *all = world_vehicles_of(world);
    for (car_file *known = all->files; known; known = known->next)
        if (strcmp(known->path, path) == 0)
            return known;
    reel_error error;
    reel_vehicle_def def = {0};
    reel_data *data = reel_data_load(reel_world_source(world), path, &error);
    bool is_read = data &&
                   reel_data_read(reel_data_root(data),
                                  &(reel_data_target){&reel_vehicle_def_fields, &def}, &error) &&
                   reel_fields_resolve(&reel_vehicle_def_fields, &def, &error);
    reel_data_destroy(data);
    if (!is_read) {
        reel_world_fail(world, "%s", error.message);
        return NULL;
    }
    car_file *file = world_alloc(world, sizeof *file);
    if (!file || !world_set_text(world, &file->path, path))
        return NULL;
    file->def = def;
    file->next = all->files;
    all->files = file;
    reel_tune(world, &(reel_tuning_def){path, &reel_vehicle_def_fields, &file->def, path,
                                        .hooks = &(reel_tuning_hooks){car_changed}});
    return file;
}

void reel_entity_load_vehicle(reel_world *world, reel_entity entity, const char *path) {
    world_vehicle *vehicle = world_vehicle_get(world, entity);
    char clean[REEL_PATH_SIZE];
    reel_error error;
    if (!reel_path_clean(path ? path : "", clean, &error)) {
        reel_world_fail(world, "%s", error.message);
        return;
    }
    car_file *file = vehicle ? open_car_file(world, clean) : NULL;
    if (!file)
        return;
    vehicle->file = file;
    world_vehicle_retune(world, vehicle);
}

void reel_entity_tune_vehicle(reel_world *world, reel_entity entity, const reel_vehicle_def *def) {
    world_vehicle *vehicle = world_vehicle_get(world, entity);
    const reel_fields *fields = &reel_vehicle_def_fields;
    const reel_vehicle_def unset = {0};
    reel_vehicle_def checked;
    if (!vehicle || !def || !world_resolve(world, fields, def, &checked, sizeof checked))
        return;
    // As they were given, so that a zero that is meant stays one.
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        size_t size =
            field->size * (field->form == REEL_FIELD_FORM_ARRAY ? (size_t)field->length : 1);
        if (memcmp((const char *)def + field->offset, &unset, size) != 0)
            memcpy((char *)&vehicle->own + field->offset, (const char *)def + field->offset, size);
    }
    world_vehicle_retune(world, vehicle);
}

reel_vehicle_def reel_entity_vehicle_settings(reel_world *world, reel_entity entity) {
    const world_vehicle *vehicle = world_vehicle_get(world, entity);
    return vehicle ? *reel_vehicle_settings(vehicle->car) : (reel_vehicle_def){0};
}

static void tell_physics(reel_world *world, const reel_grounds *grounds) {
    for (int i = 0; i < grounds->count; i++) {
        reel_surface_def surface = {reel_max(SLIDING_FRICTION * grounds->defs[i].grip, 1e-3f)};
        reel_physics_set_surface(reel_world_physics(world), REEL_FIRST_GROUND + i, &surface, NULL);
    }
}

reel_grounds *world_grounds(reel_world *world) {
    world_vehicles *all = world_vehicles_of(world);
    if (all->grounds)
        return all->grounds;
    reel_grounds *grounds = world_alloc(world, sizeof *grounds);
    reel_error error;
    if (grounds && !reel_grounds_start(grounds, &error))
        reel_world_fail(world, "%s", error.message);
    else if (grounds)
        tell_physics(world, all->grounds = grounds);
    return all->grounds;
}

int reel_surface_number(reel_world *world, const char *name) {
    const reel_grounds *grounds = world_grounds(world);
    reel_error error;
    int surface = grounds ? reel_grounds_find(grounds, name, &error) : 0;
    if (grounds && !surface)
        reel_world_fail(world, "%s", error.message);
    return surface;
}

const char *reel_surface_name(reel_world *world, int number) {
    const reel_grounds *grounds = world_vehicles_of(world)->grounds;
    return reel_grounds_at(grounds, number) ? grounds->names[number - REEL_FIRST_GROUND] : "";
}

static void ground_changed(reel_world *world, const reel_tuning *panel, const reel_field *field) {
    (void)panel;
    if (field->offset == offsetof(reel_ground_def, grip))
        tell_physics(world, world_vehicles_of(world)->grounds);
}

static void tune_ground(reel_world *world, reel_grounds *grounds, int index, const char *path) {
    const char *name = grounds->names[index];
    char title[REEL_GROUND_NAME_SIZE + 16];
    snprintf(title, sizeof title, "surface %s", name);
    reel_bytes block = {0};
    reel_bytes_print(&block, "surface ");
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz_")])
        reel_data_print_text(&block, name);
    else
        reel_bytes_print(&block, "%s", name);
    if (block.failed)
        reel_world_fail(world, "out of memory");
    else
        reel_tune(world, &(reel_tuning_def){title, &reel_ground_def_fields, &grounds->defs[index],
                                            path, (const char *)block.data,
                                            &(reel_tuning_hooks){ground_changed}});
    reel_bytes_free(&block);
}

void reel_surface_load(reel_world *world, const char *path) {
    reel_grounds *grounds = world_grounds(world);
    if (!grounds)
        return;
    bool has_file = path && path[0];
    reel_error error;
    reel_data *data = has_file ? reel_data_load(reel_world_source(world), path, &error) : NULL;
    bool is_read = !has_file || (data && reel_grounds_read(grounds, data, &error));
    reel_data_destroy(data);
    if (!is_read) {
        reel_world_fail(world, "%s", error.message);
        return;
    }
    tell_physics(world, grounds);
    for (int i = 0; i < grounds->count; i++) {
        world_bodies_of(world)->surface_materials[REEL_FIRST_GROUND + i] =
            reel_hash_text(0, grounds->names[i]);
        if (has_file)
            tune_ground(world, grounds, i, path);
    }
}
