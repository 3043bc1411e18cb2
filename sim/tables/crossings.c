#include "tables/crossings.h"

#include "base/hash.h"

#include <string.h>

void crossings_destroy(struct crossings *crossings, struct memory *memory) {
    array_free(memory, &crossings->all);
}

// Where the unit is listed, or would be.
static int index_of(const struct crossings *crossings, int unit) {
    int low = 0;
    for (int high = crossings->all.count; low < high;)
        if (crossings->all.items[(low + high) / 2].unit < unit)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    return low;
}

bool crossings_add(struct crossings *crossings, struct memory *memory, struct crossing crossing) {
    if (!array_reserve(memory, &crossings->all, crossings->all.count + 1))
        return false;
    int index = index_of(crossings, crossing.unit);
    struct crossing *at = &crossings->all.items[index];
    memmove(at + 1, at, (size_t)(crossings->all.count++ - index) * sizeof *at);
    *at = crossing;
    return true;
}

void crossings_remove(struct crossings *crossings, int unit) {
    int index = index_of(crossings, unit);
    struct crossing *at = &crossings->all.items[index];
    memmove(at, at + 1, (size_t)(--crossings->all.count - index) * sizeof *at);
}

void crossings_count_down(struct crossings *crossings) {
    for (struct crossing *crossing = crossings->all.items; crossing < array_end(&crossings->all); crossing++)
        crossing->ticks_left = max_int(crossing->ticks_left - 1, 0);
}

bool crossings_have(const struct crossings *crossings, int unit) {
    int index = index_of(crossings, unit);
    return index < crossings->all.count && crossings->all.items[index].unit == unit;
}

struct crossing crossing_of(const struct crossings *crossings, int unit) {
    return crossings->all.items[index_of(crossings, unit)];
}

uint64_t crossings_digest(const struct crossings *crossings) {
    uint64_t digest = 0;
    for (const struct crossing *crossing = crossings->all.items; crossing < array_end(&crossings->all);
         crossing++) {
        digest = hash_number(digest, (uint64_t)crossing->unit << 32 | (uint32_t)crossing->ticks_left);
        digest = hash_point(digest + (uint64_t)crossing->exit.level, crossing->exit.point);
    }
    return digest;
}

void crossings_archive(struct crossings *crossings, const struct terrain *terrain, struct archive *archive,
                       int unit_limit) {
    archive_length(archive, terrain->memory, &crossings->all, sizeof(struct place));
    for (int i = 0; i < crossings->all.count; i++) {
        struct crossing *crossing = &crossings->all.items[i];
        archive_int(archive, &crossing->unit, i > 0 ? crossing[-1].unit + 1 : 0, unit_limit - 1);
        archive_int(archive, &crossing->ticks_left, 0, INT32_MAX);
        place_archive(archive, terrain, &crossing->exit);
        archive_words(archive, &crossing->link, 2);
        archive_bool(archive, &crossing->backwards);
    }
}
