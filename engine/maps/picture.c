// Reads a PNG as a cost map, a pixel to a cell. The cost is the darkness on white paper: white or
// transparent is open, and black is a wall.
#include "engine/maps/formats.h"

#include <png.h>
#include <stdlib.h>

bool picture_recognise(const void *data, size_t size) {
    const size_t signature_bytes = 8;
    return size >= signature_bytes && png_sig_cmp(data, 0, signature_bytes) == 0;
}

static uint8_t darkness(const uint8_t rgba[4]) {
    const int full = 255;
    int ink = 3 * full - rgba[0] - rgba[1] - rgba[2];
    return (uint8_t)((ink * rgba[3] + 3 * full / 2) / (3 * full));
}

static bool refuse(const struct map_source *source, const char *cause) {
    return input_fail(source->error, source->name, 0, "cannot read it as a PNG: %s", cause);
}

static bool read_costs(struct map *map, const struct map_source *source, png_image *image) {
    image->format = PNG_FORMAT_RGBA;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // or a deeper copy of a picture would give other costs
    size_t count = (size_t)map->width * (size_t)map->height;
    uint8_t *pixels = allocate(count, 4);
    bool read = png_image_finish_read(image, NULL, pixels, 0, NULL) || refuse(source, image->message);
    for (size_t i = 0; read && i < count; i++)
        map->costs[i] = darkness(&pixels[4 * i]);
    free(pixels);
    return read;
}

bool picture_read(struct map *map, const struct map_source *source) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, source->data, source->size))
        return refuse(source, image.message);
    bool read = map_create_for(map, source, image.width, image.height) && read_costs(map, source, &image);
    png_image_free(&image);
    return read;
}
