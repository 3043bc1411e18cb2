// The ways from one piece of ground to another that are no plain walk: links, and the ends of decks. With
// them, what can be reached is a question about a directed graph of regions. All of this needs
// terrain_prepare_levels, and is safe on many threads.
#ifndef THRONG_TERRAIN_PASSAGES_H
#define THRONG_TERRAIN_PASSAGES_H

#include "base/heap.h"
#include "terrain/derived.h"

#include <throng/paths.h>

// Cells that each level between two places counts for, when the nearest is looked for.
static const float LEVEL_DISTANCE = 2.0f;

struct place {
    throng_vec2 point;
    int level;
};

// One way only. Both places are nodes. At a deck's end they are the same one, on the apron.
struct passage {
    struct place from, to;
    throng_link_id link;  // zero for a deck's end
    bool backwards;       // over a link
    throng_vec2 outwards; // from a deck
    float before, after;  // cells that the end stays passable, to the left and the right of `outwards`
};

struct passage_list {
    struct passage *items;
    int count, capacity;
};

// Who walks, on whichever level.
struct walker {
    const struct terrain *base;
    struct footing footing;
    float radius;
};

static inline const struct terrain *walker_terrain(const struct walker *walker, int level) {
    return terrain_for(walker->base, on_level(walker->footing, level));
}

static inline bool is_link(const struct passage *passage) {
    return passage->link.generation != 0;
}

// In an order that depends only on the ground. A deck's end has one every few cells. False when out of
// memory.
bool passages_list(const struct walker *walker, struct passage_list *list);

// Whether one that was listed is still there.
bool passage_is_open(const struct walker *walker, const struct passage *passage);

// Names a region of a level. 0 is none.
static inline uint32_t zone_of(int level, int region) {
    return region == 0 ? 0 : (uint32_t)region * THRONG_MAX_LEVELS + (uint32_t)level;
}

// The zone of a place, or 0. A passage with an end in no zone is shut.
typedef uint32_t zone_finder(const void *context, struct place place);

// Lists the zones that can be reached from one, itself too, in rising order. False when out of memory.
bool passages_flood(struct memory *memory, const struct passage_list *list, zone_finder *find,
                    const void *context, uint32_t start, struct heap *zones);
bool zones_have(const struct heap *zones, uint32_t zone);

// The level on whose terrain a disc stands: its own, or the one above if it is half over an end.
int walker_standing_level(const struct walker *walker, struct place place);

// Whether a disc fits at a place, of which an apron is no floor. Moves it to its standing level.
bool walker_can_stand(const struct walker *walker, struct place *place);

// As regions_judge_route, by way of any passages. False when out of memory.
bool passages_judge_route(const struct walker *walker, struct place from, struct place to,
                          throng_path_status *status);

// Sets `*to` to the nearest place to it that can be reached from a node. Its level is that of a terrain, so
// it may lie on an apron. False when out of memory.
bool passages_find_nearest(const struct walker *walker, const struct passage_list *list, struct place from,
                           struct place *to);

// A place of a level's terrain, with the level of the floor that it is on.
struct place place_on_floor(const struct terrain *terrain, struct place place);

// The highest level, up to the place's own, that has a floor there.
int terrain_level_below(const struct terrain *terrain, struct place place);

// Reads only places on the map.
void place_archive(struct archive *archive, const struct terrain *terrain, struct place *place);

// Whether two are one link in one direction, or points of one stretch of a deck's end that are no further
// apart than `spread`.
bool is_same_way_over(const struct passage *a, const struct passage *b, float spread);

// As throng_line_of_fire, on a refreshed base.
bool terrain_has_line_of_fire(const struct terrain *base, struct place from, struct place to);

#endif
