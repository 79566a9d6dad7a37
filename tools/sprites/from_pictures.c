// Takes the frames from a picture, a sheet or a folder of numbered pictures.
#include "sprites.h"

#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEPTH_ENDING ".depth.png"

// A picture, and the one that has its depths or NULL.
typedef struct picture {
    reel_image *colors, *depths;
} picture;

static void free_picture(picture *it) {
    reel_image_destroy(it->colors);
    reel_image_destroy(it->depths);
}

static bool load_picture(sprite_job *job, const char *path, picture *it, reel_error *error) {
    char depths[REEL_PATH_SIZE + sizeof DEPTH_ENDING];
    snprintf(depths, sizeof depths, "%.*s" DEPTH_ENDING, (int)(strrchr(path, '.') - path), path);
    reel_bytes_append(&job->inputs, path, strlen(path) + 1);
    *it = (picture){reel_image_load((reel_source){0}, path, error)};
    if (!it->colors || !reel_file_exists(depths))
        return it->colors != NULL;
    it->depths = reel_image_load((reel_source){0}, depths, error);
    return it->depths &&
           ((it->depths->width == it->colors->width && it->depths->height == it->colors->height) ||
            reel_fail(error, "%s: it is not the size of %s", depths, path));
}

// Without depths of its own, a picture stands upright, and what is below its origin lies flat.
static double usual_depth(const reel_sprite_set *set, double down) {
    double tangent = fmin(fmax(reel_tan(set->pitch), 0), 100);
    return down < 0 ? -down * tangent : tangent > 0.05 ? down / tangent : 0;
}

// Left, top, width and height.
typedef struct pixel_box {
    int x, y, width, height;
} pixel_box;

static reel_image *cut_and_scale(const reel_image *image, pixel_box part, double scale,
                                 bool is_hard, reel_error *error) {
    int width = (int)fmax(round(part.width * scale), 1);
    int height = (int)fmax(round(part.height * scale), 1);
    bool filters = !is_hard && scale != 1;
    reel_image *cut =
        reel_image_create(filters ? part.width : width, filters ? part.height : height, error);
    for (int y = 0; cut && y < cut->height; y++) {
        for (int x = 0; x < cut->width; x++)
            memcpy(texel_at(cut, x, y),
                   texel_at(image, part.x + (int)((x + 0.5) * part.width / cut->width),
                            part.y + (int)((y + 0.5) * part.height / cut->height)),
                   4);
    }
    if (!cut || !filters)
        return cut;
    reel_image *scaled = texel_resize(cut, width, height, error);
    reel_image_destroy(cut);
    return scaled;
}

static bool take_frame(sprite_job *job, const picture *source, pixel_box cell,
                       reel_sprite_frame *frame, reel_error *error) {
    const sprite_settings *settings = job->settings;
    double origin[2] = {floor(cell.width / 2.0), cell.height}, scale = settings->scale;
    if (settings->origin)
        sprites_read_numbers(settings->origin, origin, 2);
    const double *crop = job->crop[2] > 0 ? job->crop : (double[]){0, 0, cell.width, cell.height};
    int left = (int)fmax(crop[0], 0), top = (int)fmax(crop[1], 0);
    pixel_box part = {cell.x + left, cell.y + top, (int)fmin(crop[0] + crop[2], cell.width) - left,
                      (int)fmin(crop[1] + crop[3], cell.height) - top};
    if (part.width < 1 || part.height < 1)
        return reel_fail(error, "--crop leaves nothing of %d x %d pixels", cell.width, cell.height);
    picture cut = {cut_and_scale(source->colors, part, scale, settings->hard, error)};
    if (cut.colors && source->depths)
        cut.depths = cut_and_scale(source->depths, part, scale, true, error);
    bool is_taken = cut.colors && (cut.depths || !source->depths) &&
                    sprites_start_frame(frame, (int)round((left - origin[0]) * scale),
                                        (int)round((top - origin[1]) * scale), cut.colors->width,
                                        cut.colors->height, error);
    for (int i = 0; is_taken && i < cut.colors->width * cut.colors->height; i++) {
        int row = i / cut.colors->width;
        double range = settings->depth_range * job->set->density;
        memcpy(frame->image.pixels + 4 * i, cut.colors->pixels + 4 * i, 4);
        frame->depths[i] =
            sprites_depth_steps(cut.depths ? (cut.depths->pixels[4 * i] / 255.0 - 0.5) * range
                                           : usual_depth(job->set, frame->top + row + 0.5));
    }
    free_picture(&cut);
    return is_taken && sprites_finish_frame(job, frame, error);
}

// With several directions each row is one. Otherwise the frames run on from row to row.
static bool take_sheet(sprite_job *job, const picture *sheet, reel_error *error) {
    const int *size = job->settings->frame_size;
    pixel_box cell = {0, 0, size[0] ? size[0] : sheet->colors->width,
                      size[0] ? size[1] : sheet->colors->height};
    int columns = sheet->colors->width / cell.width, rows = sheet->colors->height / cell.height;
    int stored = reel_sprite_set_stored(job->set);
    if (columns * rows == 0 || (stored > 1 && rows != stored))
        return reel_fail(error,
                         "it has %d rows of %d frames, and needs a row for each of %d directions",
                         rows, columns, stored);
    char name[REEL_PATH_SIZE];
    batch_stem(job->path, name);
    bool is_taken =
        sprites_add_clip(job, name, columns * rows / stored, job->settings->rate, error);
    for (int i = 0; is_taken && i < columns * rows; i++) {
        cell.x = i % columns * cell.width;
        cell.y = i / columns * cell.height;
        is_taken = take_frame(job, sheet, cell, &job->set->frames[i], error);
        batch_report(&job->progress, (i + 1.0) / (columns * rows));
    }
    return is_taken;
}

// A file called CLIP_FRAME, or CLIP_DIRECTION_FRAME if there are several directions.
typedef struct named_picture {
    char file[256], clip[256];
    long direction, frame;
} named_picture;

static long cut_number(char *name) {
    size_t end = strlen(name), start = end;
    while (start > 0 && isdigit((unsigned char)name[start - 1]))
        start--;
    long number = start < end ? strtol(name + start, NULL, 10) : 0;
    while (start > 0 && start < end && strchr("_-. ", name[start - 1]))
        start--;
    name[start] = '\0';
    return number;
}

static int compare_names(const void *first, const void *second) {
    const named_picture *a = first, *b = second;
    int order = strcmp(a->clip, b->clip);
    order = order ? order : (a->direction > b->direction) - (a->direction < b->direction);
    order = order ? order : (a->frame > b->frame) - (a->frame < b->frame);
    return order ? order : strcmp(a->file, b->file);
}

bool sprites_is_picture(const char *path) {
    return reel_path_has_extension(path, ".png") || reel_path_has_extension(path, ".jpg") ||
           reel_path_has_extension(path, ".jpeg") || reel_path_has_extension(path, ".tga");
}

static void note_clip(reel_bytes *clips, const char *name) {
    for (size_t at = 0; at < clips->size; at += strlen((const char *)clips->data + at) + 1)
        if (strcmp((const char *)clips->data + at, name) == 0)
            return;
    reel_bytes_append(clips, name, strlen(name) + 1);
}

static bool list_folder(const sprite_job *job, reel_bytes *list, reel_error *error) {
    DIR *folder = opendir(job->path);
    if (!folder)
        return reel_fail(error, "%s: the folder cannot be read", job->path);
    reel_bytes clips = {0};
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *file = entry->d_name;
        if (*file == '.' || !sprites_is_picture(file) ||
            reel_path_has_extension(file, DEPTH_ENDING))
            continue;
        named_picture it = {0};
        snprintf(it.file, sizeof it.file, "%s", file);
        snprintf(it.clip, sizeof it.clip, "%.*s", (int)(strrchr(file, '.') - file), file);
        it.frame = cut_number(it.clip);
        it.direction = job->set->directions > 1 ? cut_number(it.clip) : 0;
        note_clip(&clips, it.clip);
        if (sprites_wants_clip(job->settings, it.clip))
            reel_bytes_append(list, &it, sizeof it);
    }
    closedir(folder);
    bool has_clips = clips.size == 0 || sprites_check_clips(job, &clips, error);
    reel_bytes_free(&clips);
    if (!has_clips)
        return reel_fail_within(error, "%s", job->path);
    if (list->size == 0 || list->failed)
        return reel_fail(error, "%s: it holds no PNG, JPEG or TGA pictures to take", job->path);
    qsort(list->data, list->size / sizeof(named_picture), sizeof(named_picture), compare_names);
    return true;
}

static bool take_clip(sprite_job *job, const named_picture *files, int count, reel_error *error) {
    int stored = reel_sprite_set_stored(job->set), each = count / stored;
    bool is_even = count % stored == 0;
    for (int i = 1; is_even && i < count; i++)
        is_even = (files[i].direction != files[i - 1].direction) == (i % each == 0);
    if (!is_even)
        return reel_fail(
            error,
            "%s: the clip '%s' needs as many frames in each of %d directions, in files "
            "called CLIP_DIRECTION_FRAME",
            job->path, files->clip, stored);
    const reel_sprite_clip *clip =
        sprites_add_clip(job, files->clip, each, job->settings->rate, error);
    bool is_taken = clip != NULL;
    for (int i = 0; is_taken && i < count; i++) {
        char path[2 * REEL_PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", job->path, files[i].file);
        picture it;
        is_taken = load_picture(job, path, &it, error) &&
                   (take_frame(job, &it, (pixel_box){0, 0, it.colors->width, it.colors->height},
                               &job->set->frames[clip->first_frame + i], error) ||
                    reel_fail_within(error, "%s", path));
        free_picture(&it);
    }
    return is_taken;
}

static bool take_folder(sprite_job *job, reel_error *error) {
    reel_bytes list = {0};
    bool is_taken = list_folder(job, &list, error);
    const named_picture *files = (const named_picture *)list.data;
    int count = (int)(list.size / sizeof *files);
    for (int first = 0, end = 0; is_taken && first < count; first = end) {
        while (end < count && strcmp(files[end].clip, files[first].clip) == 0)
            end++;
        is_taken = take_clip(job, files + first, end - first, error);
        batch_report(&job->progress, (double)end / count);
    }
    reel_bytes_free(&list);
    return is_taken;
}

bool sprites_from_pictures(sprite_job *job, reel_error *error) {
    if (reel_folder_exists(job->path))
        return take_folder(job, error);
    if (job->settings->clips)
        return reel_fail(error, "%s: one picture has no clips for --clips to choose", job->path);
    picture sheet;
    bool is_taken = load_picture(job, job->path, &sheet, error) &&
                    (take_sheet(job, &sheet, error) || reel_fail_within(error, "%s", job->path));
    free_picture(&sheet);
    return is_taken;
}
