// The records of links. The lowest vacant one is reused, so ids depend only on the commands.
#include "base/hash.h"
#include "terrain/changes.h"

#include <float.h>

// The ranges that the public header states.
static const float LONGEST_CROSSING = 3600.0f, LONGEST_REACH = 64.0f;

throng_link_def throng_default_link_def(void) {
    return (throng_link_def){.reach = 1.0f, .classes = UINT32_MAX};
}

const char *link_def_problem(const throng_link_def *def) {
    if (!point_valid(def->from) || !point_valid(def->to))
        return "from and to must be finite points on the map";
    if ((uint32_t)def->from_level >= THRONG_MAX_LEVELS || (uint32_t)def->to_level >= THRONG_MAX_LEVELS)
        return "from_level and to_level must be from 0 to 7";
    if (!in_range(def->seconds, 0.0f, LONGEST_CROSSING))
        return "seconds must be from 0 to 3600";
    if (!in_range(def->reach, 0.0f, LONGEST_REACH))
        return "reach must be from 0 to 64 cells";
    return reserved_problem(def);
}

void link_def_archive(struct archive *archive, throng_link_def *def) {
    archive_point(archive, &def->from);
    archive_point(archive, &def->to);
    archive_int(archive, &def->from_level, 0, THRONG_MAX_LEVELS - 1);
    archive_int(archive, &def->to_level, 0, THRONG_MAX_LEVELS - 1);
    archive_float(archive, &def->seconds, 0.0f, FLT_MAX);
    archive_float(archive, &def->reach, 0.0f, FLT_MAX);
    archive_u32(archive, &def->classes);
    archive_bool(archive, &def->both_ways);
}

void link_record_archive(struct archive *archive, struct link_record *record) {
    archive_u32(archive, &record->generation);
    archive_bool(archive, &record->used);
    if (record->used)
        link_def_archive(archive, &record->def);
}

// Counts a record in or, with a sign of -1, out.
static void tally(struct terrain *base, int index, int sign) {
    struct link_record *record = &base->features->links.items[index];
    uint8_t bytes[sizeof *record];
    struct archive archive = archive_writer(bytes, sizeof bytes);
    link_record_archive(&archive, record);
    base->ledger->digest += (uint64_t)sign * hash_bytes((uint64_t)index, bytes, archive.at);
    base->features->link_count += sign * record->used;
}

int links_vacancy(const struct features *features) {
    int index = 0;
    while (index < features->links.count && features->links.items[index].used)
        index++;
    return index;
}

throng_result terrain_add_link(struct terrain *base, const throng_link_def *def, throng_link_id *link) {
    struct features *features = base->features;
    int index = links_vacancy(features);
    if (index < features->links.count)
        tally(base, index, -1);
    else if (!array_push(base->memory, &features->links, (struct link_record){0}))
        return THRONG_OUT_OF_MEMORY;
    struct link_record *record = &features->links.items[index];
    *record = (struct link_record){*def, next_generation(record->generation), true};
    tally(base, index, 1);
    *link = (throng_link_id){(uint32_t)index, record->generation};
    return THRONG_OK;
}

void terrain_remove_link(struct terrain *base, throng_link_id link) {
    tally(base, (int)link.index, -1);
    base->features->links.items[link.index].used = false;
    tally(base, (int)link.index, 1);
}

const throng_link_def *terrain_find_link(const struct terrain *terrain, throng_link_id link) {
    const struct features *features = terrain->features;
    const struct link_record *record =
        link.index < (uint32_t)features->links.count ? &features->links.items[link.index] : NULL;
    return record && record->used && record->generation == link.generation ? &record->def : NULL;
}

void links_swap(struct terrain *base, struct terrain_change *change) {
    struct features *features = base->features;
    int index = change->index;
    bool existed = index < features->links.count;
    struct link_record old = existed ? features->links.items[index] : (struct link_record){0};
    if (existed)
        tally(base, index, -1);
    features->links.count += change->exists - existed;
    if (change->exists) {
        features->links.items[index] = change->link;
        tally(base, index, 1);
    }
    change->exists = existed;
    change->link = old;
    change->reach[0] = (throng_rect){0, 0, 1, 1}; // as the commands note, though no cell changes
}
