// Little-endian bytes, field by field. One function describes a struct for both directions: when
// writing, the values are only read, and when reading, each is checked against its range.
//
// The first fault sticks. After it every value reads as its lowest allowed one and every count as
// 0, so a reader may run to its end and look at `result` once.
#ifndef THRONG_BASE_ARCHIVE_H
#define THRONG_BASE_ARCHIVE_H

#include "base/memory.h"

// Of snapshots and encoded commands. It rises when their bytes change, and every earlier one must still be
// read.
enum {
    ARCHIVE_FORMAT = 2
};

struct archive {
    uint32_t format; // a field that a format added is passed over in earlier ones
    bool reading;
    const uint8_t *input;
    uint8_t *output;
    size_t size; // of the input, or the room for output
    size_t at;   // a writer counts on beyond `size`, to tell how much room it needs
    throng_result result;
};

struct archive archive_writer(void *buffer, size_t capacity);
struct archive archive_reader(const void *bytes, size_t size);

static inline bool archive_ok(const struct archive *archive) {
    return archive->result == THRONG_OK;
}

// Records THRONG_CORRUPT_DATA unless the condition holds. Gives whether all is still well.
bool archive_require(struct archive *archive, bool condition);

// Records THRONG_OUT_OF_MEMORY unless the allocation succeeded. Gives whether all is still well.
bool archive_allocated(struct archive *archive, bool succeeded);

void archive_bytes(struct archive *archive, void *bytes, size_t size);

// Passes over input, and gives where it lies. Null after a fault.
const uint8_t *archive_skip(struct archive *archive, uint64_t size);

// The number of the format itself. A later one than this release knows is THRONG_NEWER_FORMAT.
void archive_format(struct archive *archive);

// An array of 32-bit integers or floats, unchecked.
void archive_words(struct archive *archive, void *words, size_t count);

void archive_bool(struct archive *archive, bool *value);
void archive_u32(struct archive *archive, uint32_t *value);
void archive_u64(struct archive *archive, uint64_t *value);
void archive_int(struct archive *archive, int *value, int low, int high);
void archive_float(struct archive *archive, float *value, float low, float high);

// Each coordinate lies within THRONG_MAX_COORDINATE.
void archive_point(struct archive *archive, throng_vec2 *point);
void archive_area(struct archive *archive, throng_area *area);

// For a field narrower than an int: the value given when writing, the one found when reading.
int archive_narrow(struct archive *archive, int value, int low, int high);

// A value from 0 to `last`: the one given when writing, the one found when reading.
int archive_choice(struct archive *archive, int value, int last);

#define archive_enum(archive, field, last)                                                                   \
    do {                                                                                                     \
        int chosen = archive_choice(archive, (int)*(field), last);                                           \
        if ((archive)->reading)                                                                              \
            *(field) = (unsigned)chosen;                                                                     \
    } while (0)

// A count of items that each take at least `bytes_each`, refused if the input is too short for them.
void archive_count(struct archive *archive, int *count, int most, size_t bytes_each);

void archive_resize(struct archive *archive, struct memory *memory, void *items, int *count, int *capacity,
                    size_t item_size, size_t bytes_each);

// The length of an ARRAY. When reading, the array, empty before, gets that many zeroed items.
#define archive_length(archive, memory, array, bytes_each)                                                   \
    archive_resize(archive, memory, &(array)->items, &(array)->count, &(array)->capacity,                    \
                   sizeof *(array)->items, bytes_each)

void archive_points(struct archive *archive, struct memory *memory, struct point_list *points);
void archive_ints(struct archive *archive, struct memory *memory, struct int_list *list, int low, int high);

#endif
