// Nothing here may follow the library: every size and flag is release 1's, and values are copied unchecked,
// for the reader of sections to judge.
#include "world/format_1.h"

#include "base/maths.h"
#include "world/sections.h"

#include <string.h>

// In bytes, apart from the counts of things.
enum {
    WORD = 4,
    POINT = 8,
    WORLD_FACTS = 60,
    CHUNK = 16,
    MIXED_GROUND = 1,
    SLOWED = 2,
    BUILDING = 24,
    EDIT = 22,
    FIELD_FACTS = 54,
    TILE_FACTS = 108, // after its place and whether it is blank
    TILE_VALUES = 1024,
    LAYERS = 8,
    COLUMNS = 18,
    HANDLING = 24,
    ORDER_FACTS = 49,
    ORDER_GROUP = 17,
    STAGE_FACTS = 25,
    QUEUED_ORDER = 16,
    DESTINATION_FACTS = 55,
    DESTINATION_TIMES = 32,
    EVENT = 40,
    TYPE = 25,
};

// A live unit's record, after its generation and its flags.
enum {
    UNIT_NUMBER = 0, // and its user data
    UNIT_ORDER = 12, // and its queue
    UNIT_DESTINATION = 20,
    UNIT_SLOT = 24,
    UNIT_POINT = 32,
    UNIT_PLACE = 40,
    UNIT_SPEED = 60,
    UNIT_SPEED_SCALE = 64,
    UNIT_STAGE = 76,
    UNIT_RECORD = 86,
    UNIT_ALIVE = 1 << 0,
    UNIT_HAS_PLACE = 1 << 2,
    UNIT_CHOSE_AREA = 1 << 9,
};

// Within an order and a destination.
enum {
    ORDER_KIND = 8,
    DESTINATION_ASKED = 21,
    DESTINATION_RADIUS = 37,
    DESTINATION_GATHER = 0,
    ORDER_NEAREST = 7,
    NO_AREA_CHOSEN = 0xffff,
};

enum column {
    COLUMN_UNIT = 1,
    COLUMN_FLAGS,
    COLUMN_X = 5, // then y, the previous position, the velocity and the heading
    COLUMN_HEADING_X = 11,
    COLUMN_PACE = 13,
    COLUMN_RADIUS = 15,
    COLUMN_MASS,
};

enum {
    BODY_TEAM = 0x3f,
    BODY_FLYING = 1 << 8,
    BODY_GONE = 1 << 9,
    BODY_DRIVEN = 1 << 14,
    BODY_HANDLED = 1 << 17,
};

struct run {
    const uint8_t *bytes;
    size_t size;
};

struct old_unit {
    const uint8_t *record, *handling; // null for a vacant index, and for a body with no limits
    int32_t generation, flags, row;
};

struct old_order {
    const uint8_t *facts, *stages; // null for a vacant index
    int32_t stage_count;
};

// Where things lie in the old bytes.
struct index {
    struct run world, terrain, network, queued, events;
    int width, height, chunk_count, row_count;
    int32_t spawned, issued;
    bool has_flyers;
    const uint8_t *columns;
    ARRAY(struct old_unit) units;
    ARRAY(struct old_order) orders;
    ARRAY(const uint8_t *) destinations; // null for a vacant index
};

static int32_t word_at(const uint8_t *bytes) {
    int32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static int32_t take_word(struct archive *old) {
    int32_t word;
    archive_words(old, &word, 1);
    return word;
}

static bool take_bool(struct archive *old) {
    bool value;
    archive_bool(old, &value);
    return value;
}

static int take_count(struct archive *old, size_t bytes_each) {
    int count;
    archive_count(old, &count, INT32_MAX, bytes_each);
    return count;
}

static void skip_array(struct archive *old, size_t bytes_each) {
    archive_skip(old, (uint64_t)take_count(old, bytes_each) * bytes_each);
}

static struct run run_since(const struct archive *old, size_t start) {
    return (struct run){old->input + start, old->at - start};
}

static void scan_terrain(struct archive *old, struct index *index) {
    size_t start = old->at;
    archive_int(old, &index->width, 1, 4096);
    archive_int(old, &index->height, 1, 4096);
    index->chunk_count = take_count(old, 2);
    for (int y = 0; y < index->height; y += CHUNK)
        for (int x = 0; x < index->width; x += CHUNK) {
            int cells = min_int(CHUNK, index->width - x) * min_int(CHUNK, index->height - y);
            uint8_t form;
            archive_bytes(old, &form, 1);
            int size = (form & MIXED_GROUND ? cells : 1) + (form & SLOWED ? cells : 0);
            archive_skip(old, (uint64_t)size);
        }
    archive_skip(old, (uint64_t)take_count(old, BUILDING) * BUILDING + WORD);
    index->terrain = run_since(old, start);
}

static void skip_fields(struct archive *old) {
    archive_skip(old, 2 * WORD);
    skip_array(old, sizeof(uint64_t));
    for (int fields = take_count(old, 1); fields > 0; fields--) {
        if (!take_bool(old))
            continue;
        archive_skip(old, 3 * WORD);
        skip_array(old, 2 * POINT);
        archive_skip(old, FIELD_FACTS);
        for (int tiles = take_count(old, TILE_FACTS); tiles > 0; tiles--) {
            archive_skip(old, WORD);
            archive_skip(old, take_bool(old) ? TILE_FACTS : TILE_FACTS + TILE_VALUES);
        }
    }
}

static void skip_paths(struct archive *old) {
    archive_skip(old, WORD);
    for (int paths = take_count(old, POINT); paths > 0; paths--) {
        archive_skip(old, 3 * POINT + WORD);
        skip_array(old, POINT);
        archive_skip(old, 2 * WORD);
    }
    skip_array(old, WORD);
}

static void scan_units(struct archive *old, struct index *index, struct memory *memory) {
    index->spawned = take_word(old);
    archive_skip(old, sizeof(uint64_t));
    archive_length(old, memory, &index->units, 2 * WORD);
    for (struct old_unit *unit = index->units.items; unit < array_end(&index->units); unit++) {
        unit->generation = take_word(old);
        unit->flags = take_word(old);
        unit->record = unit->flags & UNIT_ALIVE ? archive_skip(old, UNIT_RECORD) : NULL;
        unit->row = -1;
    }
}

static const uint8_t *cell_at(const struct index *index, int column, int row) {
    return index->columns + ((size_t)column * (size_t)index->row_count + (size_t)row) * WORD;
}

static void scan_bodies(struct archive *old, struct index *index) {
    for (int layer = 0; layer < LAYERS; layer++)
        index->has_flyers |= take_word(old) > 0 && layer >= LAYERS / 2;
    index->row_count = take_count(old, COLUMNS * WORD);
    archive_skip(old, WORD);
    index->columns = archive_skip(old, (uint64_t)index->row_count * COLUMNS * WORD);
    for (int row = 0; row < index->row_count && archive_ok(old); row++) {
        int32_t unit = word_at(cell_at(index, COLUMN_UNIT, row)),
                flags = word_at(cell_at(index, COLUMN_FLAGS, row));
        if (flags & BODY_GONE || !archive_require(old, unit >= 0 && unit < index->units.count))
            continue;
        index->units.items[unit].row = row;
        index->units.items[unit].handling = flags & BODY_HANDLED ? archive_skip(old, HANDLING) : NULL;
    }
    for (const struct old_unit *unit = index->units.items; unit < array_end(&index->units); unit++)
        archive_require(old, (unit->record != NULL) == (unit->row >= 0));
}

static void skip_traffic(struct archive *old, const struct index *index) {
    for (int rows = (index->has_flyers ? 2 : 1) * ((index->height + 1) / 2); rows > 0; rows--) {
        int first, end;
        archive_int(old, &first, 0, index->width);
        archive_int(old, &end, first, index->width);
        archive_skip(old, (uint64_t)(end - first) * 2 * WORD);
    }
    archive_skip(old, sizeof(uint64_t) + 2 + (uint64_t)index->chunk_count * 3 * WORD);
}

static void scan_orders(struct archive *old, struct index *index, struct memory *memory) {
    index->issued = take_word(old);
    archive_length(old, memory, &index->orders, 1);
    for (struct old_order *order = index->orders.items; order < array_end(&index->orders); order++) {
        if (!take_bool(old))
            continue;
        order->facts = archive_skip(old, ORDER_FACTS + ORDER_GROUP);
        order->stage_count = take_count(old, STAGE_FACTS + WORD);
        order->stages = archive_skip(old, (uint64_t)order->stage_count * (STAGE_FACTS + WORD));
        skip_array(old, WORD);
        archive_skip(old, POINT);
    }
    size_t start = old->at;
    skip_array(old, QUEUED_ORDER);
    index->queued = run_since(old, start);
}

static void scan_destinations(struct archive *old, struct index *index, struct memory *memory) {
    archive_skip(old, WORD);
    archive_length(old, memory, &index->destinations, 1);
    for (int i = 0; i < index->destinations.count; i++) {
        if (!take_bool(old))
            continue;
        index->destinations.items[i] = archive_skip(old, DESTINATION_FACTS);
        skip_array(old, POINT);
        archive_skip(old, DESTINATION_TIMES);
    }
}

static void scan(struct archive *old, struct index *index, struct memory *memory) {
    index->world = (struct run){archive_skip(old, WORLD_FACTS), WORLD_FACTS};
    scan_terrain(old, index);
    skip_array(old, 1);
    skip_array(old, EDIT);
    size_t start = old->at;
    archive_skip(old, 3 * WORD);
    skip_array(old, POINT);
    index->network = run_since(old, start);
    skip_fields(old);
    skip_paths(old);
    scan_units(old, index, memory);
    scan_bodies(old, index);
    skip_traffic(old, index);
    scan_orders(old, index, memory);
    scan_destinations(old, index, memory);
    start = old->at;
    skip_array(old, EVENT);
    skip_array(old, EVENT);
    index->events = run_since(old, start);
    archive_require(old, old->at == old->size);
}

static void put(struct archive *out, const uint8_t *bytes, size_t size) {
    archive_bytes(out, (uint8_t *)bytes, size);
}

static void put_word(struct archive *out, int32_t word) {
    archive_words(out, &word, 1);
}

static void put_bool(struct archive *out, bool value) {
    archive_bool(out, &value);
}

static void put_section(struct archive *out, const char *tag, struct run run) {
    size_t start = section_begin(out, tag);
    put(out, run.bytes, run.size);
    section_end(out, start);
}

// Neighbours in the table with one definition share a type. Gives whether this unit's differs from `type`,
// which it then replaces.
static bool has_new_type(const struct index *index, const struct old_unit *unit, uint8_t type[TYPE]) {
    static const uint8_t no_limits[2 * WORD] = {0};
    uint8_t own[TYPE];
    struct archive out = archive_writer(own, sizeof own);
    put(&out, cell_at(index, COLUMN_RADIUS, unit->row), WORD);
    put(&out, unit->record + UNIT_SPEED, WORD);
    put(&out, cell_at(index, COLUMN_MASS, unit->row), WORD);
    put(&out, unit->handling ? unit->handling : no_limits, sizeof no_limits);
    put_word(&out, 0);
    put_bool(&out, word_at(cell_at(index, COLUMN_FLAGS, unit->row)) & BODY_FLYING);
    bool differs = memcmp(own, type, TYPE) != 0;
    memcpy(type, own, TYPE);
    return differs;
}

static void put_types(struct archive *out, const struct index *index) {
    const struct old_unit *first = index->units.items, *end = array_end(&index->units);
    uint8_t type[TYPE] = {0};
    int count = 0;
    for (const struct old_unit *unit = first; unit < end; unit++)
        count += unit->record && has_new_type(index, unit, type);
    put_word(out, count);
    memset(type, 0, sizeof type);
    for (const struct old_unit *unit = first; unit < end; unit++)
        if (unit->record && has_new_type(index, unit, type)) {
            put_bool(out, true);
            put(out, type, TYPE);
        }
}

static int32_t stage_of(const struct index *index, const struct old_unit *unit) {
    int32_t order = word_at(unit->record + UNIT_ORDER);
    const uint8_t *facts =
        order >= 0 && order < index->orders.count ? index->orders.items[order].facts : NULL;
    bool choosing = facts && word_at(facts + ORDER_KIND) == ORDER_NEAREST && !(unit->flags & UNIT_CHOSE_AREA);
    return choosing ? NO_AREA_CHOSEN : word_at(unit->record + UNIT_STAGE);
}

static void put_units(struct archive *out, const struct index *index) {
    uint8_t type[TYPE] = {0};
    int type_count = 0;
    put_word(out, index->spawned);
    put_word(out, index->units.count);
    for (const struct old_unit *unit = index->units.items; unit < array_end(&index->units); unit++) {
        put_word(out, unit->generation);
        put_bool(out, unit->record);
        if (!unit->record)
            continue;
        type_count += has_new_type(index, unit, type);
        put(out, unit->record + UNIT_NUMBER, WORD + sizeof(uint64_t));
        put_word(out, type_count - 1);
        put_word(out, word_at(cell_at(index, COLUMN_FLAGS, unit->row)) & BODY_TEAM);
        put(out, unit->record + UNIT_SPEED_SCALE, WORD);
        put(out, unit->record + UNIT_ORDER, 2 * WORD);
        put(out, unit->record + UNIT_POINT, POINT);
        put_word(out, stage_of(index, unit));
    }
}

static void put_resting_place(struct archive *out, const struct index *index, const struct old_unit *unit) {
    int32_t at = word_at(unit->record + UNIT_DESTINATION);
    const uint8_t *destination =
        at >= 0 && at < index->destinations.count ? index->destinations.items[at] : NULL;
    bool rests = destination && unit->flags & UNIT_HAS_PLACE && word_at(unit->record + UNIT_ORDER) < 0;
    put_bool(out, rests);
    if (!rests)
        return;
    put(out, unit->record + UNIT_PLACE, POINT);
    put(out,
        word_at(destination) == DESTINATION_GATHER ? destination + DESTINATION_ASKED
                                                   : unit->record + UNIT_PLACE,
        POINT);
    put(out, destination + DESTINATION_RADIUS, WORD);
    put_bool(out, word_at(unit->record + UNIT_SLOT) >= 0);
}

static void put_body(struct archive *out, const struct index *index, const struct old_unit *unit) {
    for (int column = COLUMN_X; column < COLUMN_PACE; column++)
        put(out, cell_at(index, column, unit->row), WORD);
    if (unit->handling) {
        put(out, unit->handling + 2 * WORD, 2 * POINT); // its facing, and its knock
    } else {
        put(out, cell_at(index, COLUMN_HEADING_X, unit->row), WORD);
        put(out, cell_at(index, COLUMN_HEADING_X + 1, unit->row), WORD);
        put(out, (const uint8_t[POINT]){0}, POINT);
    }
    put(out, cell_at(index, COLUMN_PACE, unit->row), WORD);
    put_bool(out, word_at(cell_at(index, COLUMN_FLAGS, unit->row)) & BODY_DRIVEN);
    put_resting_place(out, index, unit);
}

static void put_bodies(struct archive *out, const struct index *index) {
    for (const struct old_unit *unit = index->units.items; unit < array_end(&index->units); unit++)
        if (unit->record)
            put_body(out, index, unit);
}

static void put_orders(struct archive *out, const struct index *index) {
    put_word(out, index->issued);
    put_word(out, index->orders.count);
    for (const struct old_order *order = index->orders.items; order < array_end(&index->orders); order++) {
        put_bool(out, order->facts);
        if (!order->facts)
            continue;
        put(out, order->facts, ORDER_FACTS);
        put_word(out, order->stage_count);
        for (int stage = 0; stage < order->stage_count; stage++)
            put(out, order->stages + stage * (STAGE_FACTS + WORD), STAGE_FACTS);
    }
    put(out, index->queued.bytes, index->queued.size);
}

static void put_sections(struct archive *out, const struct index *index) {
    static const struct {
        const char *tag;
        void (*put)(struct archive *out, const struct index *index);
    } rebuilt[] = {{"TYPE", put_types}, {"ORDR", put_orders}, {"UNIT", put_units}, {"BODY", put_bodies}};
    put_section(out, "WRLD", index->world);
    put_section(out, "TERR", index->terrain);
    put_section(out, "NETW", index->network);
    put_section(out, "EVNT", index->events);
    for (int i = 0; i < COUNT_OF(rebuilt); i++) {
        size_t start = section_begin(out, rebuilt[i].tag);
        rebuilt[i].put(out, index);
        section_end(out, start);
    }
}

void format_1_convert(struct archive *old, struct archive *sections, struct memory *memory) {
    struct index index = {0};
    scan(old, &index, memory);
    if (archive_ok(old))
        put_sections(sections, &index);
    array_free(memory, &index.units);
    array_free(memory, &index.orders);
    array_free(memory, &index.destinations);
}
