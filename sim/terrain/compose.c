// A footing's cost bytes, from the ground, the surfaces, the buildings and the decks.
#include "terrain/ledger.h"

#include "terrain/buildings.h"
#include <string.h>

static uint8_t with_surface(uint8_t ground, uint8_t surface) {
    return ground == THRONG_BLOCKED || surface == THRONG_BLOCKED
               ? THRONG_BLOCKED
               : (uint8_t)min_int(ground + surface, THRONG_BLOCKED - 1);
}

static void add_surfaces(const struct terrain *base, const throng_class_def *def, int chunk,
                         uint8_t costs[CHUNK_CELLS]) {
    if (base->features->surfaced_chunks == 0 && def->costs[0] == 0)
        return;
    throng_rect rect = terrain_chunk_rect(base, chunk);
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++)
            costs[y * CHUNK_SIDE + x] =
                with_surface(costs[y * CHUNK_SIDE + x],
                             def->costs[terrain_marks(base, 0, rect.x + x, rect.y + y) & MARK_SURFACE]);
}

void count_cover(struct shape shape, throng_rect chunk, int change, uint32_t counts[CHUNK_CELLS]) {
    for (int i = 0; i < shape_part_count(&shape); i++) {
        throng_rect part = rect_overlap(*shape_part(&shape, i), chunk);
        for (int y = part.y; y < part.y + part.height; y++)
            for (int x = part.x; x < part.x + part.width; x++)
                counts[cell_in_chunk(x, y)] += (uint32_t)change;
    }
}

bool buildings_uncover_gates(const struct terrain *base, int gates, int chunk, uint32_t counts[CHUNK_CELLS]) {
    const struct chunk_cover *cover = base->ledger->chunks[chunk].cover;
    bool any = false;
    for (int i = 0; cover && i < cover->buildings.count; i++) {
        const struct building_record *record = &base->ledger->buildings.items[cover->buildings.items[i]];
        any |= is_open_to(record->open_to, gates);
        if (counts && is_open_to(record->open_to, gates))
            count_cover(shape_of(record), terrain_chunk_rect(base, chunk), -1, counts);
    }
    return any;
}

static void add_buildings(const struct terrain *base, int gates, int chunk, uint8_t costs[CHUNK_CELLS]) {
    const struct chunk_cover *cover = base->ledger->chunks[chunk].cover;
    if (!cover)
        return;
    uint32_t counts[CHUNK_CELLS];
    memcpy(counts, cover->counts, sizeof counts);
    if (gates != GATES_SHUT)
        buildings_uncover_gates(base, gates, chunk, counts);
    for (int cell = 0; cell < CHUNK_CELLS; cell++)
        costs[cell] = counts[cell] > 0 ? THRONG_BLOCKED : costs[cell];
}

// Null if the level has nothing in the chunk.
static const uint8_t *marks_of(const struct terrain *base, int level, int chunk) {
    const struct deck_marks *marks = base->features->deck_count > 0 ? base->features->marks[chunk] : NULL;
    return marks && marks->marked >> level & 1 ? marks->levels[level - 1] : NULL;
}

// A level's own floor, without its aprons or the ends above it.
static void compose_floor(const struct terrain *base, struct footing footing, int chunk,
                          uint8_t costs[CHUNK_CELLS]) {
    const throng_class_def *def =
        footing.movement_class == ANY_SURFACE ? NULL : &base->features->classes[footing.movement_class];
    memset(costs, THRONG_BLOCKED, CHUNK_CELLS);
    if (footing.level > 0) {
        const uint8_t *marks = marks_of(base, footing.level, chunk);
        for (int cell = 0; marks && def && cell < CHUNK_CELLS; cell++)
            costs[cell] = marks[cell] & MARK_FLOOR ? def->costs[marks[cell] & MARK_SURFACE] : THRONG_BLOCKED;
        return;
    }
    throng_rect rect = terrain_chunk_rect(base, chunk);
    for (int y = 0; y < rect.height; y++)
        memcpy(costs + y * CHUNK_SIDE, base->ground + (rect.y + y) * base->width + rect.x,
               (size_t)rect.width);
    if (def)
        add_surfaces(base, def, chunk, costs);
    add_buildings(base, footing.gates, chunk, costs);
}

static void add_aprons(const struct terrain *base, struct footing footing, int chunk,
                       uint8_t costs[CHUNK_CELLS]) {
    const uint8_t *marks = marks_of(base, footing.level, chunk);
    if (!marks)
        return;
    uint8_t below[CHUNK_CELLS];
    compose_floor(base, on_level(footing, footing.level - 1), chunk, below);
    for (int cell = 0; cell < CHUNK_CELLS; cell++)
        costs[cell] = marks[cell] & MARK_APRON ? below[cell] : costs[cell];
}

void terrain_compose(const struct terrain *base, struct footing footing, int chunk,
                     uint8_t costs[CHUNK_CELLS]) {
    compose_floor(base, footing, chunk, costs);
    if (footing.level > 0)
        add_aprons(base, footing, chunk, costs);
    const uint8_t *above =
        footing.movement_class == ANY_SURFACE ? NULL : marks_of(base, footing.level + 1, chunk);
    for (int cell = 0; above && cell < CHUNK_CELLS; cell++)
        costs[cell] = above[cell] & MARK_FLOOR && above[cell] & MARK_END ? THRONG_BLOCKED : costs[cell];
}
