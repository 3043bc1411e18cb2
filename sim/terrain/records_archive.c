// The classes, buildings, links and decks as bytes. They are read over those that a terrain has, and only the
// ones that differ are replaced.
#include "terrain/changes.h"

#include <string.h>

enum {
    LEAST_BUILDING_BYTES = 6 * sizeof(int32_t),
    LEAST_RECORD_BYTES = sizeof(uint32_t) + 1, // of a link or a deck
};

struct reader {
    struct terrain *base;
    struct journal *journal; // or null
    struct archive *archive;
};

// A record without its polygon, of which only the corners are saved.
struct saved_building {
    struct building_record record;
    struct point_list corners;
};

static struct saved_building save_building(const struct building_record *record) {
    struct saved_building saved = {*record,
                                   record->polygon ? record->polygon->corners : (struct point_list){0}};
    saved.record.polygon = NULL;
    return saved;
}

static void archive_building(const struct terrain *base, struct archive *archive,
                             struct saved_building *saved, int count) {
    struct building_record *record = &saved->record;
    throng_rect *rect = &record->rect;
    archive_int(archive, &rect->x, 0, base->width - 1);
    archive_int(archive, &rect->y, 0, base->height - 1);
    archive_int(archive, &rect->width, 0, base->width - rect->x);
    archive_int(archive, &rect->height, is_standing(record), base->height - rect->y);
    archive_u32(archive, &record->generation);
    archive_require(archive, record->generation != 0);
    archive_int(archive, &record->next_free, NO_RECORD, count - 1);
    if (archive->format < 2 || !is_standing(record))
        return;
    archive_u64(archive, &record->open_to);
    archive_require(archive, (record->open_to & ~base->features->gated_teams) == 0);
    archive_int(archive, &saved->corners.count, 0, THRONG_MAX_CORNERS);
    for (int i = 0; i < saved->corners.count; i++)
        archive_point(archive, &saved->corners.items[i]);
}

// An archive takes what it writes by plain pointer, but changes none of it.
void records_write(const struct terrain *base, struct archive *archive) {
    struct features *features = base->features;
    struct terrain_ledger *ledger = base->ledger;
    archive_u64(archive, &features->gated_teams);
    archive_u32(archive, &features->defined_classes);
    for (uint32_t defined = features->defined_classes; defined != 0; defined &= defined - 1)
        class_def_archive(archive, &features->classes[lowest_bit(defined)]);
    archive_words(archive, (int[]){ledger->buildings.count, ledger->first_free}, 2);
    for (int index = 0; index < ledger->buildings.count; index++) {
        struct saved_building saved = save_building(&ledger->buildings.items[index]);
        archive_building(base, archive, &saved, ledger->buildings.count);
    }
    archive_words(archive, &features->links.count, 1);
    for (int index = 0; index < features->links.count; index++)
        link_record_archive(archive, &features->links.items[index]);
    archive_words(archive, &features->decks.count, 1);
    for (int index = 0; index < features->decks.count; index++)
        deck_record_archive(archive, &features->decks.items[index]);
}

static void make(const struct reader *reader, struct terrain_change change) {
    archive_allocated(reader->archive, journal_make(reader->journal, reader->base, change));
}

static void cut_table(const struct reader *reader, enum change_kind kind, int from_count, int to_count) {
    for (int index = from_count - 1; index >= to_count && archive_ok(reader->archive); index--)
        make(reader, (struct terrain_change){kind, index, .exists = false});
}

static void read_classes(const struct reader *reader) {
    struct archive *archive = reader->archive;
    const struct terrain *base = reader->base;
    uint32_t defined;
    archive_u32(archive, &defined);
    archive_require(archive, defined & 1);
    for (int index = 0; index < THRONG_MAX_CLASSES && archive_ok(archive); index++) {
        throng_class_def def = base->features->classes[index];
        bool exists = defined >> index & 1;
        if (exists)
            class_def_archive(archive, &def);
        if (archive_require(archive, !exists || (def.movement_class == index && !class_def_problem(&def))) &&
            (exists != terrain_has_class(base, index) ||
             memcmp(&def, &base->features->classes[index], sizeof def) != 0))
            make(reader, (struct terrain_change){CHANGE_CLASS, index, exists, .movement_class = def});
    }
}

static bool has_building(const struct terrain_ledger *ledger, int index, const struct saved_building *saved) {
    if (index >= ledger->buildings.count)
        return false;
    struct saved_building own = save_building(&ledger->buildings.items[index]);
    return memcmp(&own.record.rect, &saved->record.rect, sizeof own.record.rect) == 0 &&
           own.record.generation == saved->record.generation &&
           own.record.next_free == saved->record.next_free && own.record.open_to == saved->record.open_to &&
           own.corners.count == saved->corners.count &&
           (own.corners.count == 0 || memcmp(own.corners.items, saved->corners.items,
                                             (size_t)own.corners.count * sizeof(throng_vec2)) == 0);
}

// Null after a fault.
static struct footprint *make_polygon(const struct reader *reader, const struct saved_building *saved) {
    const struct point_list *corners = &saved->corners;
    if (!archive_require(reader->archive, !polygon_problem(corners->items, corners->count) &&
                                              polygon_lies_on(reader->base, corners->items, corners->count)))
        return NULL;
    struct footprint *polygon = footprint_create(reader->base->memory, corners->items, corners->count);
    if (archive_allocated(reader->archive, polygon != NULL) && polygon &&
        archive_require(reader->archive,
                        memcmp(&polygon->bounds, &saved->record.rect, sizeof polygon->bounds) == 0))
        return polygon;
    footprint_destroy(polygon, reader->base->memory);
    return NULL;
}

static void read_building(const struct reader *reader, int index, int count) {
    throng_vec2 corners[THRONG_MAX_CORNERS];
    struct saved_building saved = {.corners.items = corners};
    archive_building(reader->base, reader->archive, &saved, count);
    if (archive_ok(reader->archive) && !has_building(reader->base->ledger, index, &saved) &&
        (saved.corners.count == 0 || (saved.record.polygon = make_polygon(reader, &saved))))
        make(reader, (struct terrain_change){CHANGE_BUILDING, index, true, .building = saved.record});
}

static bool free_list_is_whole(const struct terrain_ledger *ledger) {
    int index = ledger->first_free;
    for (int left = ledger->buildings.count - ledger->building_count; left > 0; left--) {
        if (index == NO_RECORD || is_standing(&ledger->buildings.items[index]))
            return false;
        index = ledger->buildings.items[index].next_free;
    }
    return index == NO_RECORD;
}

static void read_buildings(const struct reader *reader, struct terrain_facts facts) {
    struct archive *archive = reader->archive;
    int count;
    archive_count(archive, &count, THRONG_MAX_BUILDINGS, LEAST_BUILDING_BYTES);
    archive_int(archive, &facts.first_free, NO_RECORD, count - 1);
    make(reader, (struct terrain_change){CHANGE_FACTS, .facts = facts});
    cut_table(reader, CHANGE_BUILDING, reader->base->ledger->buildings.count, count);
    for (int index = 0; index < count && archive_ok(archive); index++)
        read_building(reader, index, count);
    if (archive_ok(archive))
        archive_require(archive, free_list_is_whole(reader->base->ledger));
}

// Whether the bytes read since `start` are those that a writer has just written.
static bool has_just_read(const struct archive *archive, size_t start, const struct archive *writer) {
    return archive->at - start == writer->at &&
           memcmp(archive->input + start, writer->output, writer->at) == 0;
}

static void read_link(const struct reader *reader, int index) {
    const struct terrain *base = reader->base;
    struct link_record record = {0};
    uint8_t bytes[sizeof record];
    struct archive *archive = reader->archive, own = archive_writer(bytes, sizeof bytes);
    size_t start = archive->at;
    link_record_archive(archive, &record);
    if (index < base->features->links.count)
        link_record_archive(&own, &base->features->links.items[index]);
    if (archive_require(archive, record.generation != 0 && !link_def_problem(&record.def) &&
                                     terrain_has_point(base, record.def.from) &&
                                     terrain_has_point(base, record.def.to)) &&
        !has_just_read(archive, start, &own))
        make(reader, (struct terrain_change){CHANGE_LINK, index, true, .link = record});
}

static void read_deck(const struct reader *reader, int index) {
    const struct terrain *base = reader->base;
    struct deck_record record = {0};
    uint8_t bytes[sizeof record];
    struct archive *archive = reader->archive, own = archive_writer(bytes, sizeof bytes);
    size_t start = archive->at;
    deck_record_archive(archive, &record);
    if (index < base->features->decks.count)
        deck_record_archive(&own, &base->features->decks.items[index]);
    if (archive_require(archive,
                        record.generation != 0 && (!record.used || (!deck_def_problem(&record.def) &&
                                                                    rect_lies_on(base, record.def.rect)))) &&
        !has_just_read(archive, start, &own))
        make(reader, (struct terrain_change){CHANGE_DECK, index, true, .deck = record});
}

static void read_table(const struct reader *reader, enum change_kind kind, int old_count, int most,
                       void (*read_record)(const struct reader *, int)) {
    int count;
    archive_count(reader->archive, &count, most, LEAST_RECORD_BYTES);
    cut_table(reader, kind, old_count, count);
    for (int index = 0; index < count && archive_ok(reader->archive); index++)
        read_record(reader, index);
}

void records_read(struct terrain *base, struct journal *journal, struct archive *archive) {
    struct reader reader = {base, journal, archive};
    struct terrain_facts facts = {0};
    if (archive->format >= 2) {
        archive_u64(archive, &facts.gated_teams);
        read_classes(&reader);
    }
    read_buildings(&reader, facts);
    if (archive->format < 2)
        return;
    read_table(&reader, CHANGE_LINK, base->features->links.count, THRONG_MAX_LINKS, read_link);
    read_table(&reader, CHANGE_DECK, base->features->decks.count, THRONG_MAX_DECKS, read_deck);
}
