// Sorting the units whose fronts are due into groups that share one: those of a kind, in districts that
// touch.
#ifndef THRONG_COMBAT_SEEKERS_H
#define THRONG_COMBAT_SEEKERS_H

#include "combat/front.h"
#include "combat/targeting.h"

struct seeker {
    int unit;
    throng_vec2 near; // the nearest place from which its target is in reach
    int next;         // in its group, or NONE
    bool clear_run;   // as far as walls go
};

struct seeker_group {
    struct front_key key;
    int district_x, district_y;
    int parent; // itself, or a group that it has joined
    int first, last, count;
    struct span units, goals; // cells round its seekers, and round them and their nearest places in range
    bool obstructed;          // some seeker cannot just walk straight on
};

// Scratch.
struct seekers {
    ARRAY(struct seeker) list;
    ARRAY(struct seeker_group) groups;
    struct int_list table; // of groups, by kind and district
};

void seekers_destroy(struct seekers *seekers, struct memory *memory);

// Empties it, with room for so many. False when out of memory.
bool seekers_begin(struct seekers *seekers, struct memory *memory, int count);
void seekers_add(struct seekers *seekers, const struct view *view, const struct look *look);

// Afterwards the groups that are their own parents hold all the seekers.
void seekers_join_groups(struct seekers *seekers);

struct front_key front_key_of(const struct view *view, const struct unit *unit, struct target_id chosen,
                              const struct target *target);

// The cells of a front for what lies in a span. It reaches one cell off the map at most.
throng_rect front_window_for(const struct terrain *base, struct span span, const struct front_key *key);

static inline struct seeker seeker_at(const struct seekers *seekers, int index) {
    return seekers->list.items[index];
}

#endif
