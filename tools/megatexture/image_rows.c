// The rows of one image. PNG and JPEG are decoded as they are read; what cannot be is loaded whole.
#include "rows.h"

#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>
#include <png.h>

#include <reel/image.h>

typedef struct image_rows {
    row_source source;
    char path[REEL_PATH_SIZE];
    FILE *file;
    // Both libraries report a failure by jumping.
    jmp_buf escape;
    char cause[JMSG_LENGTH_MAX];
    png_structp png;
    png_infop png_facts;
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr jpeg_errors;
    bool has_jpeg;
    reel_image *whole;
    int next_row;
} image_rows;

static void png_failed(png_structp png, const char *message) {
    image_rows *rows = png_get_error_ptr(png);
    snprintf(rows->cause, sizeof rows->cause, "%s", message);
    longjmp(rows->escape, 1);
}

static void png_warned(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

static void jpeg_failed(j_common_ptr jpeg) {
    image_rows *rows = jpeg->client_data;
    jpeg->err->format_message(jpeg, rows->cause);
    longjmp(rows->escape, 1);
}

// The library only warns of a damaged file, and makes up the rest.
static void jpeg_noted(j_common_ptr jpeg, int level) {
    if (level < 0)
        jpeg_failed(jpeg);
}

static bool fail_decoding(const image_rows *rows, reel_error *error) {
    if (feof(rows->file))
        return reel_fail(error, "%s: the file is cut off or damaged (%s)", rows->path, rows->cause);
    return reel_fail(error, "%s: the image cannot be decoded (%s)", rows->path, rows->cause);
}

static bool read_row(row_source *source, uint8_t *pixels, reel_error *error) {
    image_rows *rows = (image_rows *)source;
    if (setjmp(rows->escape))
        return fail_decoding(rows, error);
    size_t size = (size_t)source->width * 4;
    if (rows->whole)
        memcpy(pixels, rows->whole->pixels + size * rows->next_row++, size);
    else if (rows->png)
        png_read_row(rows->png, pixels, NULL);
    else
        jpeg_read_scanlines(&rows->jpeg, &(JSAMPROW){pixels}, 1);
    return true;
}

static void close_rows(row_source *source) {
    image_rows *rows = (image_rows *)source;
    png_destroy_read_struct(&rows->png, &rows->png_facts, NULL);
    if (rows->has_jpeg)
        jpeg_destroy_decompress(&rows->jpeg);
    if (rows->file)
        fclose(rows->file);
    reel_image_destroy(rows->whole);
    free(rows);
}

static bool load_whole(image_rows *rows, reel_error *error) {
    rows->whole = reel_image_load((reel_source){0}, rows->path, error);
    if (rows->whole) {
        rows->source.width = rows->whole->width;
        rows->source.height = rows->whole->height;
    }
    return rows->whole != NULL;
}

static bool start_png(image_rows *rows, reel_error *error) {
    rows->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, rows, png_failed, png_warned);
    rows->png_facts = rows->png ? png_create_info_struct(rows->png) : NULL;
    if (!rows->png_facts)
        return reel_fail(error, "%s: out of memory", rows->path);
    png_init_io(rows->png, rows->file);
    png_read_info(rows->png, rows->png_facts);
    if (png_get_interlace_type(rows->png, rows->png_facts) != PNG_INTERLACE_NONE)
        return load_whole(rows, error);
    png_set_expand(rows->png);
    png_set_scale_16(rows->png);
    png_set_gray_to_rgb(rows->png);
    png_set_add_alpha(rows->png, 255, PNG_FILLER_AFTER);
    png_read_update_info(rows->png, rows->png_facts);
    rows->source.width = (int)png_get_image_width(rows->png, rows->png_facts);
    rows->source.height = (int)png_get_image_height(rows->png, rows->png_facts);
    return true;
}

static void start_jpeg(image_rows *rows) {
    rows->jpeg.err = jpeg_std_error(&rows->jpeg_errors);
    rows->jpeg_errors.error_exit = jpeg_failed;
    rows->jpeg_errors.emit_message = jpeg_noted;
    rows->jpeg.client_data = rows;
    jpeg_create_decompress(&rows->jpeg);
    rows->has_jpeg = true;
    jpeg_stdio_src(&rows->jpeg, rows->file);
    jpeg_read_header(&rows->jpeg, TRUE);
    rows->jpeg.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&rows->jpeg);
    rows->source.width = (int)rows->jpeg.output_width;
    rows->source.height = (int)rows->jpeg.output_height;
}

static bool start(image_rows *rows, reel_error *error) {
    if (setjmp(rows->escape))
        return fail_decoding(rows, error);
    char signature[4] = {0};
    bool is_long = fread(signature, 1, sizeof signature, rows->file) == sizeof signature &&
                   fseek(rows->file, 0, SEEK_SET) == 0;
    if (is_long && memcmp(signature, "\x89PNG", 4) == 0)
        return start_png(rows, error);
    if (!is_long || memcmp(signature, "\xff\xd8", 2) != 0)
        return load_whole(rows, error);
    start_jpeg(rows);
    return true;
}

row_source *image_rows_open(const char *path, reel_error *error) {
    image_rows *rows = calloc(1, sizeof *rows);
    if (!rows) {
        reel_fail(error, "%s: out of memory", path);
        return NULL;
    }
    rows->source = (row_source){.read = read_row, .close = close_rows};
    snprintf(rows->path, sizeof rows->path, "%s", path);
    rows->file = fopen(path, "rbe");
    if (!rows->file)
        reel_fail(error, "%s: %s", path, errno == ENOENT ? "no such file" : strerror(errno));
    else if (start(rows, error))
        return &rows->source;
    close_rows(&rows->source);
    return NULL;
}
