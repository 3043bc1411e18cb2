// How each unit is getting on: all that guidance remembers of it from one reading to the next. Guidance
// writes a unit's own course, and a change of phase resets it.
#ifndef THRONG_TABLES_COURSES_H
#define THRONG_TABLES_COURSES_H

#include "base/archive.h"
#include "base/pool.h"

// What a unit steers by.
enum leg {
    LEG_ROUTE,    // the field or path to its destination's point
    LEG_STRAIGHT, // its place, which it can see
    LEG_OWN_PATH, // a path to its place, which it cannot
    LEG_DETOUR,   // a path round a jam, and back to the route
};

// Progress is a fall of `best_remaining`, which may be raised again only so often in a stage. So no stage
// goes on for ever. Places are swapped far more often than routes change, and count for less.
enum setback {
    SETBACK_PLACE = 1,
    SETBACK_WAIT = 1,
    SETBACK_LEG = 1,
    SETBACK_ROUTE = 12,
    MOST_SETBACKS = 96
};

// The length of a course's `gain` for a unit that gives up nothing.
static const float FULL_GAIN = 120.0f;

// Two fill a cache line.
struct course {
    _Alignas(32) throng_vec2 review_position;
    float best_remaining; // the nearest that it has been
    uint32_t review_tick, progress_tick;
    uint8_t leg;      // an enum leg
    uint8_t stalls;   // reviews in a row without headway
    uint8_t returns;  // times lately that it set off back to its place
    uint8_t setbacks; // how much of MOST_SETBACKS this stage has used
    int8_t swerve;
    int8_t gain[2]; // in company: the way of its route, times the share of its stride that it means to gain
    bool needs_field : 1;  // however small its group, since a path was costly or barred
    bool planning : 1;     // its route is not ready
    bool funnelled : 1;    // its route has bent, so its offset in the group no longer means much
    bool has_stood : 1;    // with no order: `review_position` is a place where it came to rest
    bool waits : 1;        // for its turn at a pass
    bool just_ordered : 1; // it has yet to take its first step
    bool borrowed : 1;     // its destination is that of an earlier order, to nearly the same goal
    bool crossed : 1;      // it is past the passage that its destination led to
};

// By unit.
struct courses {
    ARRAY(struct course) all;
};

void courses_destroy(struct courses *courses, struct memory *memory);

// For restore points. False when out of memory.
bool courses_copy(struct courses *courses, const struct courses *source, struct memory *memory);

bool courses_reserve(struct courses *courses, struct memory *memory, int unit_limit);

// Gives a new unit a blank course. Needs a courses_reserve.
void courses_add(struct courses *courses, int index);

void courses_archive(struct courses *courses, struct memory *memory, struct archive *archive, int unit_limit);

static inline const struct course *course_at(const struct courses *courses, int index) {
    return &courses->all.items[index];
}
static inline struct course *course_to_edit(struct courses *courses, int index) {
    return &courses->all.items[index];
}

// Headway is measured from here on.
static inline void course_restart_review(struct course *course, throng_vec2 position, uint32_t now) {
    course->review_tick = now;
    course->review_position = position;
    course->stalls = 0;
}

// Whether it may yet measure its progress from further off than it has been.
static inline bool course_take_setback(struct course *course, enum setback setback) {
    bool allowed = course->setbacks + (int)setback <= MOST_SETBACKS;
    course->setbacks = (uint8_t)(course->setbacks + (allowed ? setback : 0));
    return allowed;
}

// Goes back to the route, if it was on that leg.
static inline void course_leave_leg(struct course *course, enum leg leg) {
    course->leg = course->leg == leg ? LEG_ROUTE : course->leg;
}

#endif
