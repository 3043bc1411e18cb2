// Reads a PNG as a cost map, a pixel to a cell. The cost is the darkness on white paper: white or
// transparent is open, and black is a wall. Samples count as they are stored, whatever gamma the file
// states, which is why libpng's simplified interface will not do.
#include "engine/maps/formats.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    PIXEL_BYTES = 4
};

struct picture {
    const struct map_source *source;
    size_t bytes_read;
    png_structp png;
    png_infop info;
    uint8_t *pixels;
};

bool picture_recognise(const void *data, size_t size) {
    const size_t signature_bytes = 8;
    return size >= signature_bytes && png_sig_cmp(data, 0, signature_bytes) == 0;
}

static uint8_t darkness(const uint8_t rgba[PIXEL_BYTES]) {
    const int full = 255;
    int ink = 3 * full - rgba[0] - rgba[1] - rgba[2];
    return (uint8_t)((ink * rgba[3] + 3 * full / 2) / (3 * full));
}

static void refuse(png_structp png, const char *cause) {
    const struct picture *picture = png_get_error_ptr(png);
    input_fail(picture->source->error, picture->source->name, 0, "cannot read it as a PNG: %s", cause);
    png_longjmp(png, 1);
}

// libpng warns only of chunks that have no bearing on the samples.
static void ignore_warning(png_structp png, const char *warning) {
    (void)png;
    (void)warning;
}

static void supply_bytes(png_structp png, png_bytep bytes, size_t count) {
    struct picture *picture = png_get_io_ptr(png);
    if (count > picture->source->size - picture->bytes_read)
        png_error(png, "the file is cut short");
    memcpy(bytes, picture->source->data + picture->bytes_read, count);
    picture->bytes_read += count;
}

static void read_pixels(struct picture *picture, size_t width, size_t height) {
    png_structp png = picture->png;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, picture->info);
    picture->pixels = allocate(width * height, PIXEL_BYTES);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, &picture->pixels[y * width * PIXEL_BYTES], NULL);
}

static bool read_costs(struct picture *picture, struct map *map) {
    if (setjmp(png_jmpbuf(picture->png)))
        return false;
    png_set_read_fn(picture->png, picture, supply_bytes);
    png_set_benign_errors(picture->png, true);
    png_set_keep_unknown_chunks(picture->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // all but the image's own
    png_read_info(picture->png, picture->info);
    if (!map_create_for(map, picture->source, png_get_image_width(picture->png, picture->info),
                        png_get_image_height(picture->png, picture->info)))
        return false;
    read_pixels(picture, (size_t)map->width, (size_t)map->height);
    for (int cell = 0; cell < map->width * map->height; cell++)
        map->costs[cell] = darkness(&picture->pixels[PIXEL_BYTES * cell]);
    return true;
}

bool picture_read(struct map *map, const struct map_source *source) {
    struct picture picture = {.source = source};
    picture.png = allocated(png_create_read_struct(PNG_LIBPNG_VER_STRING, &picture, refuse, ignore_warning));
    picture.info = allocated(png_create_info_struct(picture.png));
    bool read = read_costs(&picture, map);
    png_destroy_read_struct(&picture.png, &picture.info, NULL);
    free(picture.pixels);
    return read;
}
