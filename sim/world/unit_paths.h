// The paths that lone units and small groups follow, and the queue of those still to be found. A path
// that is being found again stays in use meanwhile.
#ifndef THRONG_WORLD_UNIT_PATHS_H
#define THRONG_WORLD_UNIT_PATHS_H

#include "base/pool.h"
#include "planners/planners.h"

// As a path's `spent`: its search was paused once in vain, and must now run to its end.
enum {
    SEARCH_INTERRUPTED = -1
};

struct unit_path {
    int owner;    // derived: a unit, or NONE while the item is vacant
    bool waiting; // derived: it is in the queue, which an item may still be after it is given back
    throng_vec2 goal;
    throng_vec2 start;        // of a paused search
    int spent;                // nodes, on that search; 0 if there is none
    struct point_list points; // none until the first is found
    int next;                 // the point that the unit heads for
    float beyond;             // cells from that point to the end
    throng_vec2 crumb;        // the last breadcrumb that the unit knows
};

struct unit_paths {
    ARRAY(struct unit_path) all;
    struct heap vacant;
    struct int_list queue; // oldest first
    int debt;              // search nodes spent beyond the budgets of earlier ticks
};

void unit_paths_destroy(struct unit_paths *paths, struct memory *memory);

// Queues a search for a unit, first giving it a path if `*index` is NONE. False when out of memory.
bool unit_paths_request(struct unit_paths *paths, struct memory *memory, int *index, int owner,
                        throng_vec2 position, throng_vec2 goal);

// Queues a path that exists. Never fails.
void unit_paths_renew(struct unit_paths *paths, int index);

// Has a paused search begin again, since the ground or its ends have changed.
void unit_path_interrupt(struct unit_path *path);

// Sets `*index` to NONE, which it may be already.
void unit_paths_drop(struct unit_paths *paths, int *index);

// False when out of memory.
bool unit_path_set(struct unit_path *path, struct memory *memory, const throng_path *found);

void unit_path_advance(struct unit_path *path);

// Whether a change to `area` may have cut what is left of a path, for a unit at `position`.
bool unit_path_crosses(const struct unit_path *path, throng_vec2 position, throng_area area);

// Whether a way through `area` could be shorter than what is left.
bool unit_path_could_gain(const struct unit_path *path, throng_vec2 position, throng_area area);

uint64_t unit_paths_digest(const struct unit_paths *paths);

// After reading, set the owners and call unit_paths_find_vacant.
void unit_paths_archive(struct unit_paths *paths, struct memory *memory, struct archive *archive);
void unit_paths_find_vacant(struct unit_paths *paths);

#endif
