// Which textures are baked, and whether the model's own UVs will do for them.
#include "bake.h"

#include <stdlib.h>

static bool reads_set(const reel_material *material, int set, bool has_color, bool has_normals,
                      bool has_occlusion) {
    const reel_texture_use *maps[] = {has_color ? &material->base_color_map : NULL,
                                      has_normals ? &material->normal_map : NULL,
                                      has_occlusion ? &material->occlusion_map : NULL,
                                      &material->metallic_roughness_map, &material->emissive_map};
    for (int i = 0; i < REEL_COUNT(maps); i++) {
        if (maps[i] && maps[i]->image >= 0 && maps[i]->uv_set == set)
            return true;
    }
    return false;
}

// The name of a material that still needs a set after the bake, or NULL.
static const char *find_user(const bake_job *job, const layout *place, int set) {
    bool is_color = job->settings.into == BAKE_INTO_COLOR;
    for (int i = 0; i < place->count; i += posed_triangle_count(place->triangles[i].piece)) {
        const reel_material *material = place->triangles[i].piece->material;
        if (reads_set(material, set, !is_color, !job->detail, is_color))
            return material->name;
    }
    return NULL;
}

// Whether the pieces have a UV set that can be baked into.
static bool take_own_uvs(const bake_job *job, layout *place, int set) {
    for (layout_triangle *it = place->triangles; it < place->triangles + place->count; it++) {
        const reel_vec2 *uvs = it->piece->primitive->uvs[set];
        if (!uvs)
            return false;
        for (int i = 0; i < 3; i++)
            it->uvs[i] = uvs[posed_corners(it->piece, it->index)[i]];
    }
    return !job->settings.unwrap && layout_is_unique(place);
}

// Gathers the pieces that `groups` gives this number.
static bool gather(const bake_job *job, const int *groups, int group, bake_sheet *sheet) {
    const posed_model *surface = &job->surface;
    size_t count = 1;
    for (int i = 0; i < surface->piece_count; i++)
        count += groups[i] == group ? posed_triangle_count(&surface->pieces[i]) : 0;
    layout *place = &sheet->place;
    *place =
        (layout){calloc(count, sizeof(layout_triangle)), 0, job->settings.size, job->settings.size};
    sheet->image = group;
    for (int i = 0; place->triangles && i < surface->piece_count; i++) {
        const posed_piece *piece = &surface->pieces[i];
        for (int index = 0; groups[i] == group && index < posed_triangle_count(piece); index++)
            place->triangles[place->count++] = (layout_triangle){piece, index};
    }
    return place->triangles != NULL;
}

static bool is_plain(const reel_texture_use *use) {
    const float *t = use->transform;
    return use->uv_set == 0 && t[0] == 1 && t[1] == 0 && t[2] == 0 && t[3] == 1 && t[4] == 0 &&
           t[5] == 0;
}

// A colour map whose texels each show in one place is darkened where it is, unless it is too small
// to hold any shading.
static bool plan_in_place(bake_job *job, int *groups, bake_sheet *sheets, int *count) {
    enum {
        LEAST_SIZE = 32
    };
    const posed_model *surface = &job->surface;
    for (int i = 0; i < surface->piece_count; i++) {
        const reel_texture_use *use = &surface->pieces[i].material->base_color_map;
        groups[i] = is_plain(use) ? use->image : -1;
    }
    for (int index = 0; index < job->model->image_count; index++) {
        const reel_image *image = job->model->images[index];
        bake_sheet *sheet = &sheets[*count];
        if (!gather(job, groups, index, sheet))
            return false;
        if (image && image->width >= LEAST_SIZE && image->height >= LEAST_SIZE &&
            take_own_uvs(job, &sheet->place, 0)) {
            sheet->place.width = image->width;
            sheet->place.height = image->height;
            ++*count;
            continue;
        }
        free(sheet->place.triangles);
        for (int i = 0; i < surface->piece_count; i++)
            groups[i] = groups[i] == index ? -1 : groups[i];
    }
    return true;
}

static bool plan_new(bake_job *job, bake_sheet *sheet, reel_error *error) {
    layout *place = &sheet->place;
    bool is_color = job->settings.into == BAKE_INTO_COLOR;
    sheet->set = is_color && !find_user(job, place, 0) ? 0 : 1;
    if (!job->is_scene && take_own_uvs(job, place, sheet->set))
        return true;
    const char *user = find_user(job, place, sheet->set);
    if (user)
        return reel_fail(error,
                         "the material '%s' needs its second UV set, which cannot be baked into: "
                         "bake --into vertices",
                         user);
    return (!job->is_scene && take_own_uvs(job, place, 1 - sheet->set)) ||
           layout_unwrap(place, job->settings.padding, job->detail != NULL, error);
}

bool bake_plan_sheets(bake_job *job, bake_sheet *sheets, int *count, reel_error *error) {
    int *groups = calloc((size_t)job->surface.piece_count, sizeof *groups);
    for (int i = 0; groups && i < job->surface.piece_count; i++)
        groups[i] = -1;
    bool has_room =
        groups &&
        (job->settings.into != BAKE_INTO_COLOR || plan_in_place(job, groups, sheets, count)) &&
        gather(job, groups, -1, &sheets[*count]);
    free(groups);
    if (!has_room)
        return reel_fail(error, "out of memory");
    bake_sheet *rest = &sheets[*count];
    if (rest->place.count == 0) {
        free(rest->place.triangles);
        return true;
    }
    ++*count;
    return plan_new(job, rest, error);
}
