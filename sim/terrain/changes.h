// The parts of a base terrain that are saved, and how each is swapped for another value. For this folder
// only.
#ifndef THRONG_TERRAIN_CHANGES_H
#define THRONG_TERRAIN_CHANGES_H

#include "terrain/journal.h"
#include "terrain/ledger.h"

enum change_kind {
    CHANGE_CELLS,
    CHANGE_BUILDING,
    CHANGE_LINK,
    CHANGE_DECK,
    CHANGE_CLASS,
    CHANGE_FACTS,
};

enum layer {
    LAYER_GROUND,
    LAYER_SLOWDOWN,
    LAYER_SURFACE,
};

struct cell_patch {
    throng_rect rect;
    uint8_t *bytes; // row by row
};

struct terrain_facts {
    int first_free;
    uint64_t gated_teams;
};

// It owns its cells or its polygon.
struct terrain_change {
    enum change_kind kind;
    int index;   // of the layer, the record or the class
    bool exists; // if not, the class is undefined, or the table ends just before the record
    union {
        struct cell_patch cells;
        struct building_record building;
        struct link_record link;
        struct deck_record deck;
        throng_class_def movement_class;
        struct terrain_facts facts;
    };
    throng_rect reach[CHANGE_RECTS];
};

// Takes over a change, makes it, and notes what it replaced unless the journal is null. False, with the
// terrain as it was, when out of memory.
bool journal_make(struct journal *journal, struct terrain *base, struct terrain_change change);

// Its cells are null until they are first needed.
static inline uint8_t **layer_of(struct terrain *base, enum layer layer) {
    return layer == LAYER_GROUND     ? &base->ground
           : layer == LAYER_SLOWDOWN ? &base->slowdown
                                     : &base->features->surfaces;
}

static inline struct terrain_facts facts_of(const struct terrain *base) {
    return (struct terrain_facts){base->ledger->first_free, base->features->gated_teams};
}

// Each makes room for a record, and gives false when out of memory. Room is never given back, so one that has
// been swapped out can always be swapped in again.
bool buildings_reserve(struct terrain *base, int index, const struct building_record *record);
bool decks_reserve(struct terrain *base, int index, const struct deck_record *record);

void cells_swap(struct terrain *base, struct terrain_change *change);
void buildings_swap(struct terrain *base, struct terrain_change *change);
void links_swap(struct terrain *base, struct terrain_change *change);
void decks_swap(struct terrain *base, struct terrain_change *change);
void classes_swap(struct terrain *base, struct terrain_change *change);

// The index that the next one will get.
int links_vacancy(const struct features *features);
int decks_vacancy(const struct features *features);

// Ranges are left to the reader.
void link_record_archive(struct archive *archive, struct link_record *record);
void deck_record_archive(struct archive *archive, struct deck_record *record);

// All that follows the cells in a terrain's bytes.
void records_write(const struct terrain *base, struct archive *archive);
void records_read(struct terrain *base, struct journal *journal, struct archive *archive);

#endif
