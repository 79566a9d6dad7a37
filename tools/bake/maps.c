// Baking into textures: a light map or the colour map, and a normal map from the detailed model.
#include "bake.h"

#include <stdlib.h>

#include "../texels.h"

typedef struct texel_work {
    const bake_job *job;
    const bake_sheet *sheet;
    int *owners;
    // Light, and then the normal if there is one.
    float *values;
    int channels;
    bool *is_known;
} texel_work;

static posed_place place_of(const texel_work *work, int texel) {
    const layout *place = &work->sheet->place;
    return layout_place(place, work->owners[texel], texel % place->width, texel / place->width);
}

static void bake_texels(void *context, int begin, int end, int thread) {
    const texel_work *work = context;
    (void)thread;
    for (int texel = begin; texel < end; texel++) {
        if (work->owners[texel] < 0)
            continue;
        posed_place place = place_of(work, texel);
        bake_sample sample;
        work->is_known[texel] = bake_sample_at(work->job, &place, (uint64_t)texel, &sample);
        reel_vec3 *values = (reel_vec3 *)(work->values + (size_t)texel * work->channels);
        if (work->is_known[texel])
            values[0] = sample.light;
        if (work->is_known[texel] && work->job->detail)
            values[1] = bake_into_tangent_space(&place, sample.normal);
    }
}

static void write_light_map(const texel_work *work, reel_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const float *light = work->values + i * work->channels;
        uint8_t *texel = image->pixels + 4 * i;
        texel[0] = texel[1] = texel[2] =
            texel_byte(0.2126f * light[0] + 0.7152f * light[1] + 0.0722f * light[2]);
        texel[3] = 255;
    }
}

static void write_normal_map(const texel_work *work, reel_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const float *own = work->values + i * work->channels + 3;
        reel_vec3 normal = reel_vec3_normalize(reel_v3(own[0], own[1], own[2] + 1e-6f));
        uint8_t *texel = image->pixels + 4 * i;
        texel[0] = texel_byte(normal.x / 2 + 0.5f);
        texel[1] = texel_byte(normal.y / 2 + 0.5f);
        texel[2] = texel_byte(normal.z / 2 + 0.5f);
        texel[3] = 255;
    }
}

// What the old colour map shows at a texel of the new one.
static reel_vec4 old_color(const texel_work *work, int texel) {
    const bake_job *job = work->job;
    posed_place place = place_of(work, texel);
    place.piece = job->original->pieces + (place.piece - job->surface.pieces);
    const reel_texture_use *use = &place.piece->material->base_color_map;
    if (use->image < 0)
        return (reel_vec4){1, 1, 1, 1};
    return texel_sample(job->model->images[use->image], use, posed_uv(&place, use->uv_set), true);
}

static bool write_color_map(const texel_work *work, reel_image *image) {
    int count = image->width * image->height, old = work->sheet->image;
    reel_vec4 *colors = calloc((size_t)count, sizeof *colors);
    for (int i = 0; colors && i < count; i++) {
        work->is_known[i] = old >= 0 || work->owners[i] >= 0;
        if (old >= 0) {
            const uint8_t *own = work->job->model->images[old]->pixels + 4 * (size_t)i;
            colors[i] = (reel_vec4){texel_to_linear(own[0]), texel_to_linear(own[1]),
                                    texel_to_linear(own[2]), own[3] / 255.0f};
        } else if (work->is_known[i]) {
            colors[i] = old_color(work, i);
        }
    }
    bool has_room = colors && layout_spread(&work->sheet->place, &colors->x, 4, work->is_known);
    for (int i = 0; has_room && i < count; i++) {
        const float *light = work->values + (size_t)i * work->channels;
        uint8_t *texel = image->pixels + 4 * (size_t)i;
        texel[0] = texel_from_linear(colors[i].x * light[0]);
        texel[1] = texel_from_linear(colors[i].y * light[1]);
        texel[2] = texel_from_linear(colors[i].z * light[2]);
        texel[3] = texel_byte(colors[i].w);
    }
    free(colors);
    return has_room;
}

static void dress(bake_job *job, const bake_sheet *sheet, int shading, int normals) {
    reel_texture_use use = {shading,         sheet->set, REEL_WRAP_CLAMP,
                            REEL_WRAP_CLAMP, false,      {1, 0, 0, 1, 0, 0}};
    const layout *place = &sheet->place;
    for (int i = 0; i < place->count; i += posed_triangle_count(place->triangles[i].piece)) {
        reel_material *material = (reel_material *)place->triangles[i].piece->material;
        if (sheet->image >= 0) {
            material->base_color_map.image = shading;
        } else if (job->settings.into == BAKE_INTO_COLOR) {
            material->base_color_map = use;
        } else {
            material->occlusion_map = use;
            material->occlusion_strength = 1;
        }
        if (normals >= 0) {
            material->normal_map = use;
            material->normal_map.image = normals;
            material->normal_scale = 1;
        }
    }
}

static bool write_maps(bake_job *job, const texel_work *work, reel_error *error) {
    const layout *place = &work->sheet->place;
    int shading = bake_add_image(job, place->width, place->height, error), normals = -1;
    if (shading < 0)
        return false;
    if (job->settings.into == BAKE_INTO_LIGHT_MAP)
        write_light_map(work, job->model->images[shading]);
    else if (!write_color_map(work, job->model->images[shading]))
        return reel_fail(error, "out of memory");
    if (job->detail) {
        normals = bake_add_image(job, place->width, place->height, error);
        if (normals < 0)
            return false;
        write_normal_map(work, job->model->images[normals]);
    }
    dress(job, work->sheet, shading, normals);
    return true;
}

// `has_any` is set if some texel can be seen. A sheet without one stays unshaded.
static bool bake_sheet_of(bake_job *job, const bake_sheet *sheet, double from, double to,
                          bool *has_any, reel_error *error) {
    int count = sheet->place.width * sheet->place.height, channels = job->detail ? 6 : 3;
    texel_work work = {job,
                       sheet,
                       layout_raster(&sheet->place),
                       calloc((size_t)count * channels, sizeof(float)),
                       channels,
                       calloc((size_t)count, sizeof(bool))};
    bool has_room = work.owners && work.values && work.is_known;
    for (size_t i = 0; has_room && i < (size_t)count * channels; i++)
        work.values[i] = i % channels < 3;
    if (has_room)
        bake_run(job, count, bake_texels, &work, from, to);
    for (int i = 0; has_room && i < count; i++)
        *has_any |= work.is_known[i];
    bool is_baked = has_room && layout_spread(&sheet->place, work.values, channels, work.is_known)
                        ? write_maps(job, &work, error)
                        : reel_fail(error, "out of memory");
    free(work.owners);
    free(work.values);
    free(work.is_known);
    return is_baked;
}

// Gives the model its new vertices, and makes the sheets point to them.
static bool adopt_layouts(bake_job *job, bake_sheet *sheets, int count, reel_error *error) {
    for (bake_sheet *sheet = sheets; sheet < sheets + count; sheet++) {
        if (!bake_store_uvs(job, &sheet->place, sheet->set))
            return reel_fail(error, "out of memory");
    }
    posed_model old = job->surface;
    bool is_posed = posed_model_init(&job->surface, job->model, NULL, NULL, error);
    for (const bake_sheet *sheet = sheets; is_posed && sheet < sheets + count; sheet++) {
        for (int i = 0; i < sheet->place.count; i++) {
            const posed_piece **piece = &sheet->place.triangles[i].piece;
            *piece = job->surface.pieces + (*piece - old.pieces);
        }
    }
    posed_model_free(&old);
    return is_posed;
}

bool bake_into_maps(bake_job *job, reel_error *error) {
    bake_sheet *sheets = calloc((size_t)job->model->image_count + 1, sizeof *sheets);
    int count = 0;
    if (!sheets)
        return reel_fail(error, "out of memory");
    bool has_any = false, is_baked = bake_plan_sheets(job, sheets, &count, error) &&
                                     adopt_layouts(job, sheets, count, error);
    for (int i = 0; is_baked && i < count; i++)
        is_baked =
            bake_sheet_of(job, &sheets[i], (double)i / count, (i + 1.0) / count, &has_any, error);
    for (int i = 0; i < count; i++)
        free(sheets[i].place.triangles);
    free(sheets);
    return is_baked && (has_any || bake_fail_unseen(job, error));
}
