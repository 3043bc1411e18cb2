#include "terrain/derived.h"

#include "terrain/cell_pool.h"
#include "terrain/ledger.h"
#include "terrain/regions.h"

#include <string.h>

// What a chunk's cost bytes are like, as bits.
enum {
    DIFFERS = 1, // from the base's
    SOLID = 2,   // all are blocked
    OPENED = 4,  // a gate that reaches into it is open
};

struct derived {
    struct terrain terrain;
    struct terrain_ledger ledger;
    struct derived *_Atomic next;
    uint8_t *traits; // for each chunk
};

// Those of one class and level.
struct siblings {
    struct derived *_Atomic by_gates[GATES_OPEN + 1];
};

struct family {
    struct lock lock;
    struct derived *_Atomic first;
    struct siblings *_Atomic siblings[ANY_SURFACE + 1][THRONG_MAX_LEVELS];
    struct cell_pool pool;
};

static const struct footing OF_FIRE = {.movement_class = ANY_SURFACE};

// Null for the base.
static const struct derived *as_derived(const struct terrain *terrain) {
    return terrain == terrain->base ? NULL : (const void *)terrain;
}

static struct family *family_of(const struct terrain *terrain) {
    return atomic_load_explicit(&terrain->features->family, memory_order_acquire);
}

const struct terrain *derived_find(const struct terrain *base, struct footing footing) {
    struct family *family = family_of(base);
    struct siblings *siblings =
        family ? atomic_load_explicit(&family->siblings[footing.movement_class][footing.level],
                                      memory_order_acquire)
               : NULL;
    struct derived *found =
        siblings ? atomic_load_explicit(&siblings->by_gates[footing.gates], memory_order_acquire) : NULL;
    return found ? &found->terrain : NULL;
}

const struct terrain *derived_after(const struct terrain *terrain) {
    struct family *family = family_of(terrain);
    const struct derived *next = as_derived(terrain) ? as_derived(terrain)->next
                                 : family            ? family->first
                                                     : NULL;
    return next ? &next->terrain : NULL;
}

bool derived_show_class(const struct terrain *base, int movement_class) {
    const struct terrain *terrain = base;
    while (terrain && terrain->footing.movement_class != movement_class)
        terrain = derived_after(terrain);
    return terrain != NULL;
}

static int traits_near(const struct derived *derived, throng_rect rect, int margin) {
    struct span span = terrain_chunks_near(&derived->terrain, rect, margin);
    int traits = 0;
    for (int y = span.top; y <= span.bottom; y++)
        for (int x = span.left; x <= span.right; x++)
            traits |= derived->traits[y * derived->terrain.chunks_wide + x];
    return traits;
}

static bool differs_from_base(const struct terrain *base, int chunk, const uint8_t costs[CHUNK_CELLS]) {
    throng_rect rect = terrain_chunk_rect(base, chunk);
    for (int y = 0; y < rect.height; y++)
        if (memcmp(costs + y * CHUNK_SIDE, terrain_costs(base, rect.x, rect.y + y), (size_t)rect.width) != 0)
            return true;
    return false;
}

static void summarise(struct derived *derived, int chunk) {
    struct terrain *terrain = &derived->terrain;
    const struct terrain *parent = terrain->parent;
    bool opened = parent && buildings_uncover_gates(terrain->base, terrain->footing.gates, chunk, NULL);
    if (parent && !opened) {
        terrain_set_contents(terrain, chunk, parent->contents[chunk]);
        derived->traits[chunk] = as_derived(parent) ? as_derived(parent)->traits[chunk] : 0;
        return;
    }
    uint8_t costs[CHUNK_CELLS];
    terrain_compose(terrain->base, terrain->footing, chunk, costs);
    terrain_set_contents(terrain, chunk, contents_of(costs));
    bool solid = costs[0] == THRONG_BLOCKED && memcmp(costs, costs + 1, CHUNK_CELLS - 1) == 0;
    derived->traits[chunk] =
        (uint8_t)(differs_from_base(terrain->base, chunk, costs) * DIFFERS | solid * SOLID | opened * OPENED);
}

static void compose_window(const struct terrain *terrain, int chunk, struct cost_window *window) {
    for (int i = 0; i < 3 * 3; i++) {
        int column = chunk % terrain->chunks_wide + i % 3 - 1, row = chunk / terrain->chunks_wide + i / 3 - 1;
        uint8_t costs[CHUNK_CELLS];
        if (terrain_has_chunk(terrain, column, row))
            terrain_compose(terrain->base, terrain->footing, row * terrain->chunks_wide + column, costs);
        else
            memset(costs, THRONG_BLOCKED, sizeof costs);
        for (int y = 0; y < CHUNK_SIDE; y++)
            memcpy(&window->rows[i / 3 * CHUNK_SIDE + y][i % 3 * CHUNK_SIDE], costs + y * CHUNK_SIDE,
                   CHUNK_SIDE);
    }
}

static void measure(const struct derived *derived, int chunk, struct chunk_cells *cells) {
    const struct terrain *terrain = &derived->terrain;
    bool solid = derived->traits[chunk] & SOLID;
    terrain_compose(terrain->base, terrain->footing, chunk, cells->cost);
    if (solid ||
        !(terrain_contents_near(terrain, terrain_chunk_rect(terrain, chunk), CHUNK_SIDE) & CHUNK_HAS_WALL)) {
        memset(cells->square, solid ? 0 : MAX_SIZE_CLASS, CHUNK_CELLS);
        memset(cells->clearance, solid ? 0 : MAX_CLEARANCE, CHUNK_CELLS);
        return;
    }
    struct cost_window window;
    compose_window(terrain, chunk, &window);
    clearance_measure(&window, cells);
}

// Needs the summaries of the chunks round it, and the parent's cells. False when out of memory.
static bool refresh_cells(struct derived *derived, int chunk) {
    struct terrain *terrain = &derived->terrain;
    struct cell_pool *pool = &family_of(terrain)->pool;
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    int traits = traits_near(derived, rect, CHUNK_SIDE);
    const struct chunk_cells *own = NULL;
    if (terrain->parent && !(traits & OPENED)) {
        own = cell_pool_retain(own_cells_at(terrain->parent, rect.x, rect.y));
    } else if (traits & DIFFERS) {
        struct chunk_cells cells;
        measure(derived, chunk, &cells);
        if (!(own = cell_pool_take(pool, terrain->memory, &cells)))
            return false;
    }
    cell_pool_release(pool, terrain->memory, terrain->own_cells[chunk]);
    terrain->own_cells[chunk] = own;
    return true;
}

// With no list, all the chunks. False when out of memory.
static bool refresh_chunks(struct derived *derived, const uint64_t *chunks, int count) {
    for (int i = 0; i < count; i++)
        summarise(derived, chunks ? (int)chunks[i] : i);
    for (int i = 0; i < count; i++)
        if (!refresh_cells(derived, chunks ? (int)chunks[i] : i))
            return false;
    return true;
}

static void destroy(struct derived *derived) {
    struct terrain *terrain = &derived->terrain;
    regions_destroy(terrain);
    for (int chunk = 0; terrain->own_cells && chunk < terrain_chunk_count(terrain); chunk++)
        cell_pool_release(&family_of(terrain)->pool, terrain->memory, terrain->own_cells[chunk]);
    memory_free(terrain->memory, (void *)terrain->own_cells);
    memory_free(terrain->memory, terrain->contents);
    memory_free(terrain->memory, derived);
}

static struct derived *create(const struct terrain *base, struct footing footing,
                              const struct terrain *parent) {
    struct derived *derived = memory_allocate(base->memory, 1, sizeof *derived);
    if (!derived)
        return NULL;
    struct terrain *terrain = &derived->terrain;
    int count = terrain_chunk_count(base);
    *terrain = *base;
    terrain->footing = footing;
    terrain->ledger = &derived->ledger;
    terrain->slowdown = NULL;
    terrain->costly_chunks = terrain->slowed_chunks = 0;
    terrain->own_cells = (const struct chunk_cells **)memory_allocate(base->memory, (size_t)count,
                                                                      sizeof(struct chunk_cells *));
    terrain->contents = memory_allocate(base->memory, (size_t)count, 2);
    terrain->parent = parent;
    derived->traits = terrain->contents ? terrain->contents + count : NULL;
    if (terrain->own_cells && terrain->contents && refresh_chunks(derived, NULL, count))
        return derived;
    destroy(derived);
    return NULL;
}

// Under the family's lock.
static void add(const struct terrain *base, struct footing footing, const struct terrain *parent) {
    struct family *family = family_of(base);
    struct siblings *_Atomic *siblings = &family->siblings[footing.movement_class][footing.level];
    if (!*siblings)
        *siblings = (struct siblings *)memory_allocate(base->memory, 1, sizeof(struct siblings));
    struct derived *derived = *siblings ? create(base, footing, parent) : NULL,
                   *_Atomic *link = &family->first;
    if (!derived)
        return;
    while (*link)
        link = &(*link)->next;
    *link = derived;
    (*siblings)->by_gates[footing.gates] = derived;
}

static bool reserve_family(const struct terrain *base) {
    struct family *none = NULL,
                  *family = family_of(base) ? NULL : memory_allocate(base->memory, 1, sizeof *family);
    if (family && !atomic_compare_exchange_strong(&base->features->family, &none, family))
        memory_free(base->memory, family);
    return family_of(base) != NULL;
}

static const struct terrain *derive(const struct terrain *base, struct footing footing,
                                    const struct terrain *parent) {
    if (terrain_for(base, footing) || !reserve_family(base))
        return terrain_for(base, footing);
    lock_acquire(&family_of(base)->lock);
    if (!derived_find(base, footing))
        add(base, footing, parent);
    lock_release(&family_of(base)->lock);
    return derived_find(base, footing);
}

const struct terrain *terrain_derive(const struct terrain *base, struct footing footing) {
    const struct terrain *shut =
        derive(base, (struct footing){footing.movement_class, GATES_SHUT, footing.level}, NULL);
    return shut && footing.gates != GATES_SHUT ? derive(base, footing, shut) : shut;
}

bool terrain_prepare_levels(const struct terrain *base, struct footing footing, int size_class) {
    for (int level = 0; level < max_int(base->features->level_count, footing.level + 1); level++) {
        const struct terrain *terrain = terrain_derive(base, on_level(footing, level));
        if (!terrain || !regions_prepare(terrain, size_class))
            return false;
    }
    return true;
}

static bool base_shows_fire(const struct terrain *base) {
    const struct features *features = base->features;
    return features->surfaced_chunks + features->deck_count == 0 &&
           features->classes[0].costs[0] != THRONG_BLOCKED;
}

const struct terrain *terrain_of_fire(const struct terrain *base) {
    return base_shows_fire(base) ? base : derived_find(base, OF_FIRE);
}

bool derived_refresh(struct terrain *base) {
    const struct family *family = family_of(base);
    for (struct derived *derived = family ? family->first : NULL; derived; derived = derived->next)
        if (!refresh_chunks(derived, base->ledger->stale.items, base->ledger->stale.count) ||
            !regions_refresh(&derived->terrain))
            return false;
    return base_shows_fire(base) || terrain_derive(base, OF_FIRE);
}

void derived_destroy(struct terrain *base) {
    struct family *family = family_of(base);
    if (!family)
        return;
    for (struct derived *derived = family->first, *next; derived; derived = next) {
        next = derived->next;
        destroy(derived);
    }
    for (int i = 0; i < (ANY_SURFACE + 1) * THRONG_MAX_LEVELS; i++)
        memory_free(base->memory, family->siblings[i / THRONG_MAX_LEVELS][i % THRONG_MAX_LEVELS]);
    memory_free(base->memory, family);
}
