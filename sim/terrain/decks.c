// The records of decks, kept as those of links are, and the marks that follow from them.
#include "base/hash.h"
#include "terrain/changes.h"

#include <string.h>

enum {
    ALL_SIDES = THRONG_SIDE_LEFT | THRONG_SIDE_RIGHT | THRONG_SIDE_TOP | THRONG_SIDE_BOTTOM,
    UPRIGHT_SIDES = THRONG_SIDE_LEFT | THRONG_SIDE_RIGHT,
    RIMMED_SIDE = CHUNK_SIDE + 2,
};

throng_deck_def throng_default_deck_def(void) {
    return (throng_deck_def){.level = 1};
}

const char *deck_def_problem(const throng_deck_def *def) {
    if (rect_problem(def->rect))
        return rect_problem(def->rect);
    if (def->level < 1 || def->level >= THRONG_MAX_LEVELS)
        return "a deck's level must be from 1 to 7";
    if (def->ends > ALL_SIDES)
        return "ends must be bits of throng_side";
    return (uint32_t)def->surface < THRONG_MAX_SURFACES ? reserved_problem(def)
                                                        : "surface must be from 0 to 31";
}

void deck_def_archive(struct archive *archive, throng_deck_def *def) {
    archive_words(archive, &def->rect, sizeof def->rect / sizeof def->rect.x);
    archive_int(archive, &def->level, 1, THRONG_MAX_LEVELS - 1);
    archive_u32(archive, &def->ends);
    archive_int(archive, &def->surface, 0, THRONG_MAX_SURFACES - 1);
}

throng_rect rect_beyond(throng_rect rect, throng_side side, int depth) {
    int x = side == THRONG_SIDE_LEFT    ? rect.x - depth
            : side == THRONG_SIDE_RIGHT ? rect.x + rect.width
                                        : rect.x;
    int y = side == THRONG_SIDE_TOP      ? rect.y - depth
            : side == THRONG_SIDE_BOTTOM ? rect.y + rect.height
                                         : rect.y;
    return side & UPRIGHT_SIDES ? (throng_rect){x, y, depth, rect.height}
                                : (throng_rect){x, y, rect.width, depth};
}

// Grows a rectangle outwards on some sides.
static throng_rect widened(throng_rect rect, uint32_t sides, int by) {
    int left = sides & THRONG_SIDE_LEFT ? by : 0, top = sides & THRONG_SIDE_TOP ? by : 0;
    return (throng_rect){rect.x - left, rect.y - top,
                         rect.width + left + (sides & THRONG_SIDE_RIGHT ? by : 0),
                         rect.height + top + (sides & THRONG_SIDE_BOTTOM ? by : 0)};
}

throng_rect deck_surroundings(const struct terrain *terrain, const throng_deck_def *def) {
    return rect_overlap(rect_grow(def->rect, def->ends ? APRON_DEPTH : 1), whole_map(terrain));
}

// One level of a chunk, with a rim of one cell.
struct sketch {
    throng_rect window;
    uint8_t marks[RIMMED_SIDE * RIMMED_SIDE];
    uint8_t ends[RIMMED_SIDE * RIMMED_SIDE]; // the sides by which a floor may be left
};

static void draw(const struct sketch *sketch, uint8_t *cells, throng_rect rect, unsigned kept,
                 unsigned bits) {
    rect = rect_overlap(rect, sketch->window);
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++) {
            uint8_t *cell =
                &cells[(rect.y + y - sketch->window.y) * RIMMED_SIDE + rect.x + x - sketch->window.x];
            *cell = (uint8_t)((*cell & kept) | bits);
        }
}

// Where two ends meet at a corner, the ground off that corner is before both.
static void draw_aprons(struct sketch *sketch, const throng_deck_def *def) {
    for (uint32_t ends = def->ends; ends != 0; ends &= ends - 1) {
        throng_side side = (throng_side)(1u << lowest_bit(ends));
        uint32_t flanks = side & UPRIGHT_SIDES ? ALL_SIDES & ~UPRIGHT_SIDES : UPRIGHT_SIDES;
        throng_rect before = rect_beyond(def->rect, side, APRON_DEPTH);
        draw(sketch, sketch->marks, widened(before, flanks, APRON_WINGS), UINT8_MAX, MARK_APRON);
        draw(sketch, sketch->marks, widened(before, flanks & def->ends, APRON_WINGS), UINT8_MAX, MARK_END);
        draw(sketch, sketch->ends, rect_beyond(widened(def->rect, side, -1), side, 1), UINT8_MAX, side);
    }
}

// An apron stops a cell short of a deck's wall, or the level would show a way through that wall.
static uint8_t finished_mark(const struct sketch *sketch, int at) {
    static const int beside[] = {-1, 1, -RIMMED_SIDE, RIMMED_SIDE}; // in the order of throng_side
    uint8_t mark = sketch->marks[at];
    for (int side = 0; side < COUNT_OF(beside); side++) {
        int other = at + beside[side];
        bool floor_there = sketch->marks[other] & MARK_FLOOR;
        if (mark & MARK_FLOOR && !floor_there && sketch->ends[at] >> side & 1)
            mark |= MARK_END;
        if (mark & MARK_APRON && floor_there && !(sketch->ends[other] >> (side ^ 1) & 1))
            mark = 0;
    }
    return mark;
}

static void mark_chunk(struct terrain *base, int chunk, int level) {
    const struct features *features = base->features;
    throng_rect cells = terrain_chunk_rect(base, chunk);
    struct sketch sketch = {.window = {cells.x - 1, cells.y - 1, RIMMED_SIDE, RIMMED_SIDE}};
    for (const struct deck_record *deck = features->decks.items; deck < array_end(&features->decks); deck++)
        if (deck->used && deck->def.level == level &&
            !rect_is_empty(rect_overlap(rect_grow(deck->def.rect, APRON_DEPTH), sketch.window)))
            draw_aprons(&sketch, &deck->def);
    for (const struct deck_record *deck = features->decks.items; deck < array_end(&features->decks); deck++)
        if (deck->used && deck->def.level == level)
            draw(&sketch, sketch.marks, deck->def.rect, 0, MARK_FLOOR | (unsigned)deck->def.surface);
    struct deck_marks *marks = features->marks[chunk];
    uint8_t *own = marks->levels[level - 1];
    for (int y = 0; y < cells.height; y++)
        for (int x = 0; x < cells.width; x++)
            own[y * CHUNK_SIDE + x] = finished_mark(&sketch, (y + 1) * RIMMED_SIDE + x + 1);
    marks->marked = (uint8_t)((marks->marked & ~(1 << level)) | !is_zeroed(own, CHUNK_CELLS) << level);
}

static bool reserve_marks(struct terrain *base, const throng_deck_def *def) {
    struct features *features = base->features;
    if (!features->marks &&
        !(features->marks =
              memory_allocate(base->memory, (size_t)terrain_chunk_count(base), sizeof(struct deck_marks *))))
        return false;
    struct span span = terrain_chunks_near(base, deck_surroundings(base, def), 0);
    for (int y = span.top; y <= span.bottom; y++)
        for (int x = span.left; x <= span.right; x++) {
            struct deck_marks **marks = &features->marks[y * base->chunks_wide + x];
            if (!*marks && !(*marks = memory_allocate(base->memory, 1, sizeof **marks)))
                return false;
        }
    return true;
}

// After a deck has come or gone.
static void follow(struct terrain *base, const throng_deck_def *def) {
    struct features *features = base->features;
    features->level_count = 1;
    for (const struct deck_record *deck = features->decks.items; deck < array_end(&features->decks); deck++)
        features->level_count = max_int(features->level_count, deck->used ? deck->def.level + 1 : 0);
    struct span span = terrain_chunks_near(base, deck_surroundings(base, def), 0);
    for (int y = span.top; y <= span.bottom; y++)
        for (int x = span.left; x <= span.right; x++)
            mark_chunk(base, y * base->chunks_wide + x, def->level);
    terrain_recompose(base, deck_surroundings(base, def));
}

void deck_record_archive(struct archive *archive, struct deck_record *record) {
    archive_u32(archive, &record->generation);
    archive_bool(archive, &record->used);
    if (record->used)
        deck_def_archive(archive, &record->def);
}

// Counts a record in or, with a sign of -1, out.
static void tally(struct terrain *base, int index, int sign) {
    struct deck_record *record = &base->features->decks.items[index];
    uint8_t bytes[sizeof *record];
    struct archive archive = archive_writer(bytes, sizeof bytes);
    deck_record_archive(&archive, record);
    base->ledger->digest += (uint64_t)sign * hash_bytes(~(uint64_t)index, bytes, archive.at);
    base->features->deck_count += sign * record->used;
}

int decks_vacancy(const struct features *features) {
    int index = 0;
    while (index < features->decks.count && features->decks.items[index].used)
        index++;
    return index;
}

throng_result terrain_add_deck(struct terrain *base, const throng_deck_def *def, throng_deck_id *deck) {
    struct features *features = base->features;
    int index = decks_vacancy(features);
    if (!reserve_marks(base, def))
        return THRONG_OUT_OF_MEMORY;
    if (index < features->decks.count)
        tally(base, index, -1);
    else if (!array_push(base->memory, &features->decks, (struct deck_record){0}))
        return THRONG_OUT_OF_MEMORY;
    struct deck_record *record = &features->decks.items[index];
    *record = (struct deck_record){*def, next_generation(record->generation), true};
    tally(base, index, 1);
    follow(base, def);
    *deck = (throng_deck_id){(uint32_t)index, record->generation};
    return THRONG_OK;
}

void terrain_remove_deck(struct terrain *base, throng_deck_id deck) {
    struct deck_record *record = &base->features->decks.items[deck.index];
    tally(base, (int)deck.index, -1);
    record->used = false;
    tally(base, (int)deck.index, 1);
    follow(base, &record->def);
}

const throng_deck_def *terrain_find_deck(const struct terrain *terrain, throng_deck_id deck) {
    const struct features *features = terrain->features;
    const struct deck_record *record =
        deck.index < (uint32_t)features->decks.count ? &features->decks.items[deck.index] : NULL;
    return record && record->used && record->generation == deck.generation ? &record->def : NULL;
}

bool decks_reserve(struct terrain *base, int index, const struct deck_record *record) {
    return array_reserve(base->memory, &base->features->decks, index + 1) &&
           (!record->used || reserve_marks(base, &record->def));
}

// Gives the cells that may have changed.
static throng_rect follow_record(struct terrain *base, const struct deck_record *record) {
    if (!record->used)
        return (throng_rect){0};
    follow(base, &record->def);
    return deck_surroundings(base, &record->def);
}

void decks_swap(struct terrain *base, struct terrain_change *change) {
    struct features *features = base->features;
    int index = change->index;
    bool existed = index < features->decks.count;
    struct deck_record old = existed ? features->decks.items[index] : (struct deck_record){0};
    if (existed)
        tally(base, index, -1);
    features->decks.count += change->exists - existed;
    if (change->exists) {
        features->decks.items[index] = change->deck;
        tally(base, index, 1);
    }
    change->reach[0] = follow_record(base, &old);
    change->reach[1] = follow_record(base, &change->deck);
    change->exists = existed;
    change->deck = old;
}
