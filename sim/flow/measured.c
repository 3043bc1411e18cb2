#include "flow/measured.h"

#include "base/hash.h"

#include <limits.h>
#include <string.h>

static int index_of(struct agent_profile profile) {
    return (profile.size_class - 1) * (MAX_WIDTH_CLASS + 1) + profile.width_class;
}

static struct agent_profile profile_at(int index) {
    return (struct agent_profile){1 + index / (MAX_WIDTH_CLASS + 1), index % (MAX_WIDTH_CLASS + 1)};
}

void measured_free(struct measured *measured, struct memory *memory) {
    for (int index = 0; index < PROFILE_COUNT; index++)
        array_free(memory, &measured->of_profile[index]);
    measured->profiles = 0;
}

bool measured_lacks(const struct measured *measured, const struct terrain *terrain,
                    struct agent_profile profile, int chunk) {
    const struct chunk_bits *bits = &measured->of_profile[index_of(profile)];
    return !(bits->count > 0 && bits->items[chunk / CHAR_BIT] >> chunk % CHAR_BIT & 1) &&
           terrain_contents_near(terrain, terrain_chunk_rect(terrain, chunk), profile_reach(profile)) != 0;
}

static bool cover_map(struct chunk_bits *bits, const struct terrain *terrain) {
    int count = (terrain_chunk_count(terrain) + CHAR_BIT - 1) / CHAR_BIT;
    if (bits->count > 0)
        return true;
    if (!array_reserve(terrain->memory, bits, count))
        return false;
    memset(bits->items, 0, (size_t)count);
    bits->count = count;
    return true;
}

bool measured_add(struct measured *measured, const struct terrain *terrain, struct agent_profile profile,
                  int chunk) {
    struct chunk_bits *bits = &measured->of_profile[index_of(profile)];
    if (!cover_map(bits, terrain))
        return false;
    measured->profiles |= (uint64_t)1 << index_of(profile);
    bits->items[chunk / CHAR_BIT] |= (uint8_t)(1u << chunk % CHAR_BIT);
    return true;
}

bool measured_copy(struct measured *copy, const struct measured *measured, const struct terrain *terrain) {
    for (int index = 0; index < PROFILE_COUNT; index++) {
        const struct chunk_bits *bits = &measured->of_profile[index];
        if (bits->count == 0)
            continue;
        if (!cover_map(&copy->of_profile[index], terrain))
            return false;
        memcpy(copy->of_profile[index].items, bits->items, (size_t)bits->count);
    }
    copy->profiles = measured->profiles;
    return true;
}

static void forget_span(struct chunk_bits *bits, int chunks_wide, struct span span) {
    for (int row = span.top; row <= span.bottom; row++)
        for (int chunk = row * chunks_wide + span.left; chunk <= row * chunks_wide + span.right; chunk++)
            bits->items[chunk / CHAR_BIT] &= (uint8_t) ~(1u << chunk % CHAR_BIT);
}

void measured_forget(struct measured *measured, const struct terrain *terrain, throng_rect rect) {
    for (int index = 0; index < PROFILE_COUNT; index++)
        if (measured->profiles >> index & 1)
            forget_span(&measured->of_profile[index], terrain->chunks_wide,
                        terrain_chunks_near(terrain, rect, profile_reach(profile_at(index))));
}

uint64_t measured_digest(const struct measured *measured) {
    uint64_t digest = measured->profiles;
    for (int index = 0; index < PROFILE_COUNT; index++)
        if (measured->profiles >> index & 1)
            digest = hash_bytes(digest, measured->of_profile[index].items,
                                (size_t)measured->of_profile[index].count);
    return digest;
}

void measured_archive(struct measured *measured, const struct terrain *terrain, struct archive *archive) {
    archive_u64(archive, &measured->profiles);
    for (int index = 0; index < PROFILE_COUNT && archive_ok(archive); index++) {
        struct chunk_bits *bits = &measured->of_profile[index];
        if (measured->profiles >> index & 1 && archive_allocated(archive, cover_map(bits, terrain)))
            archive_bytes(archive, bits->items, (size_t)bits->count);
    }
}
