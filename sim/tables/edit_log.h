// The changes to the ground since the last step, which that step has yet to deal with.
#ifndef THRONG_TABLES_EDIT_LOG_H
#define THRONG_TABLES_EDIT_LOG_H

#include "terrain/terrain.h"

struct edit {
    throng_rect rect;
    bool opened, closed; // some cells got cheaper or free, or dearer or blocked
    int first_cell;      // in `was_open`, or -1 if no unit stood there
};

struct edit_log {
    ARRAY(struct edit) edits;
    ARRAY(uint8_t) was_open; // before each edit that buried a unit, for each of its cells
};

void edit_log_destroy(struct edit_log *log, struct memory *memory);

// Notes an edit before it is made. False, with no change, when out of memory.
bool edit_log_add(struct edit_log *log, const struct terrain *terrain, struct edit edit, bool buries);

// Takes back the last note, of an edit that failed.
void edit_log_undo(struct edit_log *log);

void edit_log_clear(struct edit_log *log);

// Whether a cell was free before one of the edits that buried a unit.
bool edit_log_was_open(const struct edit_log *log, int x, int y);

void edit_log_archive(struct edit_log *log, const struct terrain *terrain, struct archive *archive);

#endif
