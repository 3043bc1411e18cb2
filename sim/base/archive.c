#include "base/archive.h"

#include "base/maths.h"

#include <limits.h>
#include <string.h>

struct archive archive_writer(void *buffer, size_t capacity) {
    return (struct archive){ARCHIVE_FORMAT, .output = buffer, .size = buffer ? capacity : 0};
}

struct archive archive_reader(const void *bytes, size_t size) {
    return (struct archive){ARCHIVE_FORMAT, .reading = true, .input = bytes, .size = bytes ? size : 0};
}

static bool record(struct archive *archive, bool well, throng_result fault) {
    if (!well && archive_ok(archive))
        archive->result = fault;
    return archive_ok(archive);
}

bool archive_require(struct archive *archive, bool condition) {
    return record(archive, condition, THRONG_CORRUPT_DATA);
}

bool archive_allocated(struct archive *archive, bool succeeded) {
    return record(archive, succeeded, THRONG_OUT_OF_MEMORY);
}

static bool has_room(const struct archive *archive, size_t size) {
    return archive->at <= archive->size && size <= archive->size - archive->at;
}

static void read_bytes(struct archive *archive, void *bytes, size_t size) {
    if (!archive_require(archive, has_room(archive, size))) {
        memset(bytes, 0, size);
        return;
    }
    memcpy(bytes, archive->input + archive->at, size);
    archive->at += size;
}

// A game may write its whole state on every tick, so that way is kept short enough to inline.
static inline void transfer(struct archive *archive, void *bytes, size_t size) {
    size_t at = archive->at;
    if (archive->reading) {
        read_bytes(archive, bytes, size);
        return;
    }
    archive->at = at + size;
    if (at + size <= archive->size)
        memcpy(archive->output + at, bytes, size);
}

void archive_bytes(struct archive *archive, void *bytes, size_t size) {
    if (size > 0)
        transfer(archive, bytes, size);
}

const uint8_t *archive_skip(struct archive *archive, uint64_t size) {
    if (!archive_require(archive, size <= archive->size && has_room(archive, (size_t)size)))
        return NULL;
    archive->at += (size_t)size;
    return archive->input + archive->at - size;
}

void archive_format(struct archive *archive) {
    archive_u32(archive, &archive->format);
    record(archive, archive->format <= ARCHIVE_FORMAT, THRONG_NEWER_FORMAT);
    archive_require(archive, archive->format != 0);
}

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Snapshots and hashes copy words as they lie in memory, which needs a little-endian CPU."
#endif

void archive_words(struct archive *archive, void *words, size_t count) {
    archive_bytes(archive, words, count * sizeof(uint32_t));
}

void archive_u32(struct archive *archive, uint32_t *value) {
    transfer(archive, value, sizeof *value);
}

void archive_u64(struct archive *archive, uint64_t *value) {
    transfer(archive, value, sizeof *value);
}

void archive_bool(struct archive *archive, bool *value) {
    uint8_t byte = !archive->reading && *value;
    transfer(archive, &byte, 1);
    if (archive->reading)
        *value = archive_require(archive, byte <= 1) && byte;
}

void archive_int(struct archive *archive, int *value, int low, int high) {
    transfer(archive, value, sizeof *value);
    if (archive->reading && !archive_require(archive, *value >= low && *value <= high))
        *value = low;
}

void archive_float(struct archive *archive, float *value, float low, float high) {
    transfer(archive, value, sizeof *value);
    if (archive->reading && !archive_require(archive, in_range(*value, low, high)))
        *value = low;
}

void archive_point(struct archive *archive, throng_vec2 *point) {
    if (!archive->reading) {
        transfer(archive, point, sizeof *point);
        return;
    }
    archive_float(archive, &point->x, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    archive_float(archive, &point->y, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
}

void archive_area(struct archive *archive, throng_area *area) {
    archive_float(archive, &area->x, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    archive_float(archive, &area->y, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    archive_float(archive, &area->width, 0.0f, THRONG_MAX_COORDINATE);
    archive_float(archive, &area->height, 0.0f, THRONG_MAX_COORDINATE);
}

int archive_narrow(struct archive *archive, int value, int low, int high) {
    archive_int(archive, &value, low, high);
    return value;
}

int archive_choice(struct archive *archive, int value, int last) {
    return archive_narrow(archive, value, 0, last);
}

void archive_count(struct archive *archive, int *count, int most, size_t bytes_each) {
    archive_int(archive, count, 0, most);
    if (archive->reading && !archive_require(archive, has_room(archive, (size_t)*count * bytes_each)))
        *count = 0;
}

void archive_resize(struct archive *archive, struct memory *memory, void *items, int *count, int *capacity,
                    size_t item_size, size_t bytes_each) {
    archive_count(archive, count, INT_MAX, bytes_each);
    if (!archive->reading || *count == 0)
        return;
    if (!archive_allocated(archive, memory_reserve(memory, items, capacity, *count, item_size))) {
        *count = 0;
        return;
    }
    void *block;
    memcpy(&block, items, sizeof block);
    memset(block, 0, (size_t)*count * item_size);
}

void archive_points(struct archive *archive, struct memory *memory, struct point_list *points) {
    archive_length(archive, memory, points, sizeof(throng_vec2));
    if (!archive->reading)
        archive_words(archive, points->items, 2 * (size_t)points->count);
    for (int i = 0; archive->reading && i < points->count; i++)
        archive_point(archive, &points->items[i]);
}

void archive_ints(struct archive *archive, struct memory *memory, struct int_list *list, int low, int high) {
    archive_length(archive, memory, list, sizeof(int32_t));
    if (!archive->reading)
        archive_words(archive, list->items, (size_t)list->count);
    for (int i = 0; archive->reading && i < list->count; i++)
        archive_int(archive, &list->items[i], low, high);
}
