// What a base terrain holds beside cells and buildings: surfaces and movement classes, links and decks. Edits
// take the base and definitions that have been checked. One that fails changes nothing.
//
// A deck's level shows the decks, and before each end an apron of the level below. So a body can be half over
// an end with all its surroundings in one terrain. The level below has a wall of cells just inside the end.
#ifndef THRONG_TERRAIN_FEATURES_H
#define THRONG_TERRAIN_FEATURES_H

#include "terrain/footprint.h"

#include <throng/ground.h>

enum {
    APRON_DEPTH = MAX_SIZE_CLASS + 2,     // cells: the largest body can stand on it, clear of the end
    APRON_WINGS = MAX_SIZE_CLASS / 2 + 1, // cells to either side
};

// What a level makes of a cell. With none of these it is not there.
enum {
    MARK_FLOOR = 0x80,
    MARK_APRON = 0x40,
    MARK_END = 0x20, // of a floor: it is at an end. Of an apron: it is straight before one.
    MARK_SURFACE = THRONG_MAX_SURFACES - 1, // of a floor
};

struct deck_marks {
    uint8_t levels[THRONG_MAX_LEVELS - 1][CHUNK_CELLS]; // from level 1
    uint8_t marked;                                     // a bit for each level that has any
};

// A record is vacant unless it is `used`, and keeps its generation.
struct link_record {
    throng_link_def def;
    uint32_t generation;
    bool used;
};

struct deck_record {
    throng_deck_def def;
    uint32_t generation;
    bool used;
};

struct features {
    int link_count, deck_count;
    int level_count;                          // one more than the highest deck's level
    uint64_t gated_teams;                     // a bit for each to which a gate has ever been open
    uint32_t defined_classes, slowed_classes; // a bit for each
    int surfaced_chunks;                      // how many have another surface than 0
    uint8_t *surfaces;         // for each cell; null until the first is set, which nothing may tell
    struct deck_marks **marks; // for each chunk; null in the same way
    ARRAY(struct link_record) links;
    ARRAY(struct deck_record) decks;
    struct family *_Atomic family; // of derived terrains
    throng_class_def classes[THRONG_MAX_CLASSES];
};

throng_result terrain_set_surface(struct terrain *base, throng_rect rect, uint8_t surface);

// Takes one for each cell. False when out of memory.
bool terrain_load_surfaces(struct terrain *base, const uint8_t *surfaces);
void terrain_set_class(struct terrain *base, const throng_class_def *def);

// Whether setting a class would change the cells of any terrain. One that was rolled back may still have
// some.
bool terrain_class_changes_cells(const struct terrain *base, const throng_class_def *def);

throng_result terrain_add_link(struct terrain *base, const throng_link_def *def, throng_link_id *link);
throng_result terrain_add_deck(struct terrain *base, const throng_deck_def *def, throng_deck_id *deck);

// They must exist.
void terrain_remove_link(struct terrain *base, throng_link_id link);
void terrain_remove_deck(struct terrain *base, throng_deck_id deck);

// Null for a stale id.
const throng_link_def *terrain_find_link(const struct terrain *terrain, throng_link_id link);
const throng_deck_def *terrain_find_deck(const struct terrain *terrain, throng_deck_id deck);

// Each is null, or the sentence that says what is out of range.
const char *class_def_problem(const throng_class_def *def);
const char *link_def_problem(const throng_link_def *def);
const char *deck_def_problem(const throng_deck_def *def);

static inline const char *walker_problem(throng_walker walker) {
    bool in_ranges = walker.movement_class < THRONG_MAX_CLASSES && walker.team < THRONG_MAX_TEAMS &&
                     max_int(walker.from_level, walker.to_level) < THRONG_MAX_LEVELS;
    return in_ranges ? NULL : "walker must have a class below 32, a team below 64 and levels below 8";
}

// Ranges are left to those checks.
void class_def_archive(struct archive *archive, throng_class_def *def);
void link_def_archive(struct archive *archive, throng_link_def *def);
void deck_def_archive(struct archive *archive, throng_deck_def *def);

// The cells whose marks a deck may change.
throng_rect deck_surroundings(const struct terrain *terrain, const throng_deck_def *def);

// So many rows or columns just outside one side of a rectangle.
throng_rect rect_beyond(throng_rect rect, throng_side side, int depth);

// The cost bytes of a chunk, for any footing, from what the base holds now. Cells off the map are blocked.
void terrain_compose(const struct terrain *base, struct footing footing, int chunk,
                     uint8_t costs[CHUNK_CELLS]);

// The share of its speed that a walker keeps at a point on the map.
float terrain_pace_share(const struct terrain *base, struct footing footing, throng_vec2 point);

// Of a cell on the map. All of level 0 is floor.
static inline int terrain_marks(const struct terrain *terrain, int level, int x, int y) {
    const struct features *features = terrain->features;
    if (level == 0)
        return MARK_FLOOR | (features->surfaced_chunks > 0 ? features->surfaces[y * terrain->width + x] : 0);
    const struct deck_marks *marks =
        level < features->level_count ? features->marks[terrain_chunk_of(terrain, x, y)] : NULL;
    return marks ? marks->levels[level - 1][cell_in_chunk(x, y)] : 0;
}

// The same under a point, or for the nearest cell.
static inline int terrain_marks_at(const struct terrain *terrain, int level, throng_vec2 point) {
    return terrain_marks(terrain, level, clamp_int((int)point.x, 0, terrain->width - 1),
                         clamp_int((int)point.y, 0, terrain->height - 1));
}

static inline bool terrain_has_floor(const struct terrain *terrain, int level, throng_vec2 point) {
    return terrain_marks_at(terrain, level, point) & MARK_FLOOR;
}

// Whether the chunk under a point on the map has any deck or apron.
static inline bool terrain_has_decks_near(const struct terrain *terrain, throng_vec2 point) {
    const struct deck_marks *marks =
        terrain->features->deck_count > 0
            ? terrain->features->marks[terrain_chunk_of(terrain, (int)point.x, (int)point.y)]
            : NULL;
    return marks && marks->marked != 0;
}

// Whether any route could leave one terrain's own ground.
static inline bool terrain_has_passages(const struct terrain *terrain) {
    return terrain->features->link_count + terrain->features->deck_count > 0;
}

static inline bool terrain_has_class(const struct terrain *terrain, int movement_class) {
    return (unsigned)movement_class < THRONG_MAX_CLASSES &&
           terrain->features->defined_classes >> movement_class & 1;
}

// Whether a class can enter the floor of a level at a point, whatever walls are there.
static inline bool terrain_admits(const struct terrain *terrain, struct footing footing, throng_vec2 point) {
    int marks = terrain_marks_at(terrain, footing.level, point);
    return marks & MARK_FLOOR &&
           terrain->features->classes[footing.movement_class].costs[marks & MARK_SURFACE] != THRONG_BLOCKED;
}

// Teams that have never had a gate share one footing.
static inline struct footing footing_for(const struct terrain *terrain, int movement_class, int team,
                                         int level) {
    bool gated = terrain->features->gated_teams >> team & 1;
    return (struct footing){(uint8_t)movement_class, (uint8_t)(gated ? 1 + team : GATES_SHUT),
                            (uint8_t)level};
}

// Whether a body could have it. Its level may have lost its decks.
static inline bool footing_is_sound(const struct terrain *terrain, struct footing footing) {
    return terrain_has_class(terrain, footing.movement_class) && footing.level < THRONG_MAX_LEVELS &&
           footing.gates < GATES_OPEN &&
           (footing.gates == GATES_SHUT ||
            is_same_footing(footing,
                            footing_for(terrain, footing.movement_class, footing.gates - 1, footing.level)));
}

// Reads it checked.
static inline void footing_archive(struct archive *archive, const struct terrain *terrain,
                                   struct footing *footing) {
    struct footing read = footing_unpack(archive_choice(archive, footing_pack(*footing), (1 << 24) - 1));
    if (archive->reading)
        *footing = archive_require(archive, footing_is_sound(terrain, read)) ? read : (struct footing){0};
}

static inline uint32_t next_generation(uint32_t generation) {
    return generation == UINT32_MAX ? 1 : generation + 1;
}

#endif
