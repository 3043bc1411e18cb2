// The paths that lone units and small groups follow, and the queue of those still to be found. A path
// that is being found again stays in use meanwhile.
#ifndef THRONG_TABLES_PATHS_H
#define THRONG_TABLES_PATHS_H

#include "base/pool.h"
#include "planners/planners.h"

struct path {
    int owner;    // derived: a unit, or NONE while the item is vacant
    bool waiting; // derived: it is in the queue, which an item may still be after it is given back
    throng_vec2 goal;
    throng_vec2 start;        // of a paused search
    int spent;                // nodes, on that search; 0 if there is none
    int lost;                 // nodes, on searches that were interrupted since one last ended
    struct point_list points; // none until the first is found
    throng_vec2 crumb;        // the last breadcrumb that the unit knows
};

// How far along its path the owner is. Its guidance moves this on.
struct path_cursor {
    int next;     // the point that it heads for
    float beyond; // cells from that point to the end
};

struct paths {
    ARRAY(struct path) all;
    ARRAY(struct path_cursor) cursors; // one for each
    struct heap vacant;
    struct int_list queue; // oldest first
    int taken;             // from the head of the queue, in this tick's planning
    int debt;              // search nodes spent beyond the budgets of earlier ticks
};

void paths_destroy(struct paths *paths, struct memory *memory);

// A path for a unit, with no goal yet. NONE when out of memory.
int paths_add(struct paths *paths, struct memory *memory, int owner, throng_vec2 position);
void paths_remove(struct paths *paths, int index);

// These queue a search, and never fail.
void paths_request(struct paths *paths, int index, throng_vec2 goal);
void paths_renew(struct paths *paths, int index);

// Has a paused search begin again, since the ground or its ends have changed.
void paths_interrupt(struct paths *paths, int index);

// A tick's planning takes paths from the head of the queue, and puts back, last first, those that it has not
// done with. paths_take gives NONE when there are no more.
int paths_take(struct paths *paths);
void paths_put_back(struct paths *paths, int index);
void paths_end_planning(struct paths *paths);

// Notes that a search from `start` has ended or, with `paused`, has stopped after `spent` nodes.
void paths_note_search(struct paths *paths, int index, throng_vec2 start, bool paused, int spent);

// False when out of memory.
bool paths_set_points(struct paths *paths, struct memory *memory, int index, const throng_path *found);
bool paths_lay(struct paths *paths, struct memory *memory, int index, const throng_path *way); // and its goal
void paths_clear_points(struct paths *paths, int index);
void paths_set_crumb(struct paths *paths, int index, throng_vec2 crumb);

// Adds nodes to the debt or, if negative, pays them off.
void paths_charge(struct paths *paths, int nodes);

void cursor_advance(struct path_cursor *cursor, const struct path *path);

// Whether a change to `area` may have cut what is left of a path, for a unit at `position`.
bool path_crosses(const struct paths *paths, int index, throng_vec2 position, throng_area area);

// Whether a way through `area` could be shorter than what is left.
bool path_could_gain(const struct paths *paths, int index, throng_vec2 position, throng_area area);

uint64_t paths_digest(const struct paths *paths);

// After reading, claim each path for its owner and call paths_find_vacant.
void paths_archive(struct paths *paths, struct memory *memory, struct archive *archive);

// False if another has claimed it.
bool paths_claim(struct paths *paths, int index, int owner);
void paths_find_vacant(struct paths *paths);

// Indices are below this.
static inline int paths_limit(const struct paths *paths) {
    return paths->all.count;
}
static inline int paths_count(const struct paths *paths) {
    return paths->all.count - paths->vacant.count;
}
static inline int paths_waiting(const struct paths *paths) {
    return paths->queue.count - paths->taken;
}
static inline const struct path *path_at(const struct paths *paths, int index) {
    return &paths->all.items[index];
}
static inline const struct path_cursor *cursor_at(const struct paths *paths, int index) {
    return &paths->cursors.items[index];
}

// By path.
static inline struct path_cursor *cursors_to_edit(struct paths *paths) {
    return paths->cursors.items;
}

#endif
