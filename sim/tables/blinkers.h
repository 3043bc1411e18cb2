// Gaps that keep opening and shutting. An army that turned back for each opening would never get through, so
// routes shun a gap that has shut again soon after it opened, until it has stayed open for a while.
#ifndef THRONG_TABLES_BLINKERS_H
#define THRONG_TABLES_BLINKERS_H

#include "tables/edit_log.h"
#include "tables/tick_clock.h"

enum {
    MOST_BLINKERS = 32 // the one that changed longest ago is forgotten first
};

struct blinker {
    throng_rect rect;
    uint32_t tick; // of its last change
    bool open, shunned;
};

struct blinkers {
    struct blinker all[MOST_BLINKERS];
    int count;
};

// Returns whether the edit is to a gap that is shunned.
bool blinkers_note(struct blinkers *blinkers, const struct terrain *terrain, const struct edit *edit,
                   struct tick_clock clock);

// Forgets those that have not changed for long. Returns whether any of them was shunned.
bool blinkers_expire(struct blinkers *blinkers, struct tick_clock clock);

void blinkers_archive(struct blinkers *blinkers, const struct terrain *terrain, struct archive *archive);

#endif
