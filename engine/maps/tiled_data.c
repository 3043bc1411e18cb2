// Decodes the tiles of a Tiled layer: an array, CSV, or base64 that may be compressed. Nothing is ever
// decompressed beyond the size that the layer states.
#include "engine/maps/tiled.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#define ZLIB_CONST
#include <zlib.h>

enum compression {
    UNCOMPRESSED,
    ZLIB,
    GZIP,
    ZSTD
};

static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd", NULL};

// `bytes` has room for as many bytes as `text` has letters.
static bool decode_base64(const char *text, uint8_t *bytes, size_t *size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    *size = 0;
    for (int held = 0; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !strchr("= \t\r\n", *text))
            return false;
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - digits);
        if ((held += 6) >= 8)
            bytes[(*size)++] = (uint8_t)(bits >> (held -= 8));
    }
    return true;
}

static bool inflate_exactly(const uint8_t *input, size_t input_size, uint8_t *output, size_t size) {
    const int zlib_or_gzip = 32 + MAX_WBITS;
    z_stream stream = {
        .next_in = input, .avail_in = (uInt)input_size, .next_out = output, .avail_out = (uInt)size};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK)
        return false;
    bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole;
}

static bool unpack(enum compression compression, const uint8_t *input, size_t input_size, uint8_t *output,
                   size_t size) {
    if (compression == ZSTD)
        return ZSTD_decompress(output, size, input, input_size) == size;
    if (compression != UNCOMPRESSED)
        return inflate_exactly(input, input_size, output, size);
    if (input_size == size)
        memcpy(output, input, size);
    return input_size == size;
}

static void read_packed(struct field layer, struct field data, uint32_t *tiles, int count) {
    enum compression compression =
        (enum compression)field_choice_or(field_get(layer, "compression"), COMPRESSIONS, UNCOMPRESSED);
    const char *text = field_string(data);
    uint8_t *packed = allocate(strlen(text) + 1, 1), *bytes = (uint8_t *)tiles;
    size_t size;
    if (!decode_base64(text, packed, &size))
        field_fail(data, "not valid base64");
    else if (!unpack(compression, packed, size, bytes, 4 * (size_t)count))
        field_fail(data, "the %s data is damaged, or does not hold %d tiles",
                   compression == UNCOMPRESSED ? "base64" : COMPRESSIONS[compression], count);
    else
        for (int i = 0; i < count; i++, bytes += 4)
            tiles[i] =
                bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    free(packed);
}

static void read_csv(struct field data, uint32_t *tiles, int count) {
    char *copy = copy_text(field_string(data)), *rest = copy;
    int found = 0;
    for (const char *word; document_ok(data.document) && (word = next_word(&rest, ", \t\r\n")); found++) {
        int64_t number;
        if (!parse_integer(word, 0, UINT32_MAX, &number))
            field_fail(data, "entry %d: expected a tile's number, not \"%.40s\"", found + 1, word);
        else if (found < count)
            tiles[found] = (uint32_t)number;
    }
    if (found != count)
        field_fail(data, "expected %d entries, not %d", count, found);
    free(copy);
}

static bool is_csv(struct field layer) {
    return field_choice_or(field_get(layer, "encoding"), (const char *[]){"base64", "csv", NULL}, 0) == 1;
}

bool tiled_read_data(struct field layer, struct field data, uint32_t *tiles, int count) {
    if (json_is_string(data.value) && is_csv(layer))
        read_csv(data, tiles, count);
    else if (json_is_string(data.value))
        read_packed(layer, data, tiles, count);
    else if (field_count(data, count, count) > 0)
        for (int i = 0; i < count; i++)
            tiles[i] = (uint32_t)field_integer(field_item(data, i), 0, UINT32_MAX);
    return document_ok(data.document);
}
