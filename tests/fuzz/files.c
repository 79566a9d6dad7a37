// The files that a target's reader sees.
#define _GNU_SOURCE // For memmem.
#include "fuzz.h"

#include <stdio.h>

#include <zstd.h>

#include "testing.h"

#define NEXT_FILE "\n#file "
#define STAND_IN_MODEL "tests/cli/data/arm.glb"

static fuzz_file files[8];
static int file_count;

// It has few colours and a clear corner, so that it suits a cartridge too.
static void paint_stand_in(reel_bytes *png, int width, int height) {
    static const uint8_t colors[][4] = {{200, 40, 40, 255}, {40, 200, 40, 255}};
    reel_image *image = reel_image_create(width, height, NULL);
    for (size_t i = 1; i < (size_t)width * height; i++)
        memcpy(image->pixels + 4 * i, colors[i / 4 % REEL_COUNT(colors)], 4);
    fuzz_expect(reel_image_encode(image, png, NULL), "a stand-in image can be made");
    reel_image_destroy(image);
}

static const reel_bytes *stand_in_image(const char *path) {
    static struct {
        const char *name;
        int width, height;
        reel_bytes png;
    } images[] = {
        {"wall.png", 32, 32}, {"ground.png", 1024, 1024}, {"wide.png", 256, 160}, {".png", 64, 64}};
    int i = 0;
    while (i < REEL_COUNT(images) - 1 && !strstr(path, images[i].name))
        i++;
    if (!images[i].png.data)
        paint_stand_in(&images[i].png, images[i].width, images[i].height);
    return &images[i].png;
}

const reel_bytes *fuzz_stand_in(const char *path) {
    static reel_bytes model;
    if (reel_path_has_extension(path, ".png"))
        return stand_in_image(path);
    if (!model.data)
        fuzz_expect(reel_file_read(STAND_IN_MODEL, &model, NULL), "it runs in the project's root");
    return reel_path_has_extension(path, ".glb") ? &model : NULL;
}

static bool read_file(void *context, const char *path, size_t most, reel_bytes *bytes,
                      reel_error *error) {
    (void)context, (void)most;
    *bytes = (reel_bytes){0};
    for (const fuzz_file *file = files; file < files + file_count; file++) {
        if (strcmp(file->name, path) != 0)
            continue;
        // With no room to spare, so that a read past the end is seen.
        *bytes = (reel_bytes){calloc(1, file->size + 1), file->size, file->size + 1};
        memcpy(bytes->data, file->data, file->size);
        return true;
    }
    const reel_bytes *stand_in = fuzz_stand_in(path);
    if (stand_in)
        reel_bytes_append(bytes, stand_in->data, stand_in->size);
    return stand_in || reel_fail(error, "%s: no such file", path);
}

reel_source fuzz_source(const char *name, const uint8_t *data, size_t size) {
    const uint8_t *end = data + size;
    files[0] = (fuzz_file){.data = data, .size = size};
    snprintf(files[0].name, sizeof files[0].name, "%s", name);
    for (file_count = 1; file_count < REEL_COUNT(files); file_count++) {
        fuzz_file *last = &files[file_count - 1], *next = last + 1;
        const uint8_t *mark = memmem(last->data, last->size, NEXT_FILE, strlen(NEXT_FILE));
        const uint8_t *start = mark ? mark + strlen(NEXT_FILE) : end;
        const uint8_t *stop = memchr(start, '\n', (size_t)(end - start));
        if (!stop)
            break;
        last->size = (size_t)(mark - last->data);
        *next = (fuzz_file){.data = stop + 1, .size = (size_t)(end - stop - 1)};
        snprintf(next->name, sizeof next->name, "%.*s", (int)(stop - start), (const char *)start);
    }
    return (reel_source){read_file};
}

const fuzz_file *fuzz_file_at(int index) {
    return index < file_count ? &files[index] : NULL;
}

const char *fuzz_folder(void) {
    static const char *folder;
    if (!folder)
        folder = test_folder();
    return folder;
}

// Not with reel_file_write, which waits for the disk.
const char *fuzz_write(const char *name, const void *data, size_t size) {
    static char path[REEL_PATH_SIZE];
    char folder[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", fuzz_folder(), name);
    if (strchr(name, '/') && reel_path_beside(path, ".", folder, NULL))
        reel_folder_create(folder, NULL);
    remove(path);
    FILE *file = fopen(path, "wb");
    fuzz_expect(file && fwrite(data, 1, size, file) == size && fclose(file) == 0,
                "the scratch folder can be written");
    return path;
}

void fuzz_compress(reel_bytes *file, const void *data, size_t size) {
    size_t start = file->size, room = ZSTD_compressBound(size);
    void *frame = reel_bytes_extend(file, room);
    file->size = start + ZSTD_compress(frame, room, data, size, 1);
}
