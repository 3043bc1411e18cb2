// The changes to the ground since the last step, which that step has yet to deal with.
#ifndef THRONG_TABLES_EDIT_LOG_H
#define THRONG_TABLES_EDIT_LOG_H

#include "flow/flow.h"

struct edit {
    throng_rect rect;
    bool opened, closed; // some cells got cheaper or free, or dearer or blocked
    int first_cell;      // in `was_open`, or -1 if no unit stood there
    bool plain;          // it set the costs of, or built on, the whole of its rectangle, for all alike
    bool only_gates;     // as in struct ground_change
    uint64_t spared;
};

struct edit_log {
    ARRAY(struct edit) edits;
    ARRAY(uint8_t) was_open; // before each edit that buried a unit, for each of its cells
    ARRAY(uint64_t) order;   // scratch, with room for each edit
    ARRAY(struct edit) tree; // the same, with room for two: item i sums up items 2i and 2i + 1
    bool new_footings;       // a team has got its first gate, or a deck has risen
};

void edit_log_destroy(struct edit_log *log, struct memory *memory);

// Notes an edit before it is made. False, with no change, when out of memory.
bool edit_log_add(struct edit_log *log, const struct terrain *terrain, struct edit edit, bool buries);

// Takes back the last note, of an edit that failed.
void edit_log_undo(struct edit_log *log);

void edit_log_note_new_footings(struct edit_log *log);
void edit_log_clear(struct edit_log *log);

// Has an edit count as opening nothing.
void edit_log_ignore_opening(struct edit_log *log, int index);

// Groups the edits by place, for edit_log_any. There must be some.
void edit_log_index(struct edit_log *log);

// It is also given sums of edits, which cover them all and do all that they do. If it holds for an edit, it
// must hold for any such sum.
typedef bool edit_test(const void *context, const struct edit *edit);

bool edit_log_any(const struct edit_log *log, edit_test *test, const void *context);

static inline struct ground_change change_of_edit(const struct edit_log *log, const struct edit *edit) {
    return (struct ground_change){edit->rect, edit->opened, log->edits.count == 1, edit->spared,
                                  edit->only_gates};
}

// Whether a cell of an edit that buried a unit was free of walls and buildings before it.
static inline bool edit_was_open(const struct edit_log *log, const struct edit *edit, int column, int row) {
    return log->was_open.items[edit->first_cell + row * edit->rect.width + column];
}

void edit_log_archive(struct edit_log *log, const struct terrain *terrain, struct archive *archive);

#endif
