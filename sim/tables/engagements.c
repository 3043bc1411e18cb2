#include "tables/engagements.h"

#include "base/hash.h"

void engagements_destroy(struct engagements *engagements, struct memory *memory) {
    array_free(memory, &engagements->all);
}

bool engagements_copy(struct engagements *engagements, const struct engagements *source,
                      struct memory *memory) {
    return array_copy(memory, &engagements->all, &source->all);
}

bool engagements_cover(struct engagements *engagements, struct memory *memory, int unit_limit) {
    if (!array_reserve(memory, &engagements->all, unit_limit))
        return false;
    while (engagements->all.count < unit_limit)
        array_append(&engagements->all, (struct engagement){0});
    return true;
}

void engagements_clear(struct engagements *engagements, int index, bool wholly) {
    struct engagement *engagement = engagement_to_edit(engagements, index);
    if (engagement)
        *engagement = (struct engagement){.named = wholly ? (struct target_id){0, 0} : engagement->named};
}

static bool is_blank(const struct engagement *engagement) {
    return !is_target(engagement->target) && !is_target(engagement->named);
}

static uint64_t bits_of(struct target_id id) {
    return (uint64_t)id.index << 32 | id.generation;
}

uint64_t engagements_digest(const struct engagements *engagements) {
    uint64_t digest = 0;
    for (int index = 0; index < engagements->all.count; index++) {
        const struct engagement *engagement = engagement_at(engagements, index);
        if (!is_blank(engagement))
            digest += hash_number(scramble(bits_of(engagement->named) + (uint64_t)index),
                                  bits_of(engagement->target));
    }
    return digest;
}

static void archive_targets(struct engagement *engagement, struct archive *archive) {
    struct target_id *ids[] = {&engagement->target, &engagement->named};
    for (int i = 0; i < COUNT_OF(ids); i++) {
        archive_u32(archive, &ids[i]->index);
        archive_u32(archive, &ids[i]->generation);
    }
}

void engagements_archive(struct engagements *engagements, struct memory *memory, struct archive *archive,
                         int unit_limit) {
    int count = 0;
    for (int index = 0; index < engagements->all.count; index++)
        count += !is_blank(engagement_at(engagements, index));
    archive_int(archive, &count, 0, unit_limit);
    if (count > 0 && archive->reading &&
        !archive_allocated(archive, engagements_cover(engagements, memory, unit_limit)))
        return;
    for (int index = 0; count > 0 && archive_require(archive, index < unit_limit); count--, index++) {
        while (!archive->reading && is_blank(engagement_at(engagements, index)))
            index++;
        archive_int(archive, &index, index, unit_limit - 1);
        archive_targets(engagement_to_edit(engagements, index), archive);
    }
}

void engagements_archive_working(struct engagements *engagements, struct archive *archive, int unit_limit) {
    for (struct engagement *engagement = engagements->all.items; engagement < array_end(&engagements->all);
         engagement++) {
        if (!is_target(engagement->target))
            continue;
        for (int i = 0; i < ENGAGEMENT_BENDS; i++)
            archive_point(archive, &engagement->bends[i]);
        archive_float(archive, &engagement->distance, 0.0f, THRONG_MAX_COORDINATE);
        archive_float(archive, &engagement->least_distance, 0.0f, INFINITY);
        archive_u32(archive, &engagement->progress_tick);
        archive_u32(archive, &engagement->front_digest);
        archive_int(archive, &engagement->wedged_by, 0, unit_limit);
        archive_bytes(archive, &engagement->bend_count, 1);
        archive_bytes(archive, &engagement->access, 1);
        archive_bytes(archive, &engagement->sidesteps, 1);
        archive_bytes(archive, &engagement->wedgings, 1);
        archive_require(archive,
                        engagement->bend_count <= ENGAGEMENT_BENDS && engagement->access <= ACCESS_WALLED);
    }
}
