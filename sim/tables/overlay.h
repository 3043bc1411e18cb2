// What units add to the ground, for the routes to heed: the direction map, a fading record of where
// crowds are and which way they go, and the cells where somebody stands who will not make way.
#ifndef THRONG_TABLES_OVERLAY_H
#define THRONG_TABLES_OVERLAY_H

#include "crowd/traffic.h"
#include "flow/flow.h"
#include "tables/blinkers.h"
#include "tables/units.h"

struct overlay {
    ARRAY(struct flow_traffic) directions; // for each chunk
    struct int_list trodden;               // the chunks whose density is not 0; has room for all
    ARRAY(struct flow_blocker) blockers;   // scratch
    uint64_t teams;                        // a bit for each that has had walkers
    bool has_blockers;                     // the flow was last given some
    bool holders_changed;
    struct blinkers blinkers; // those that are shunned block as holders do
};

// False when out of memory.
bool overlay_create(struct overlay *overlay, const struct terrain *terrain);
void overlay_destroy(struct overlay *overlay, struct memory *memory);

void overlay_note_walkers(struct overlay *overlay, int team);

// Has the blockers updated soon, since someone has begun or ceased to be one.
void overlay_note_holders(struct overlay *overlay);

// Returns whether routes should pay no heed to what the edit opened.
bool overlay_note_edit(struct overlay *overlay, const struct terrain *terrain, const struct edit *edit,
                       struct tick_clock clock);
void overlay_expire_blinkers(struct overlay *overlay, struct tick_clock clock);

// Blends the walkers' traffic, as it is `seconds` after the last time, into the direction map.
void overlay_record_traffic(struct overlay *overlay, const struct traffic *traffic,
                            const struct terrain *terrain, float seconds);

// Tells the flow who blocks whom now. False when out of memory.
bool overlay_update_blockers(struct overlay *overlay, const struct crowd *crowd, const struct units *units,
                             throng_pushing pushing, struct flow *flow);

// Reading replaces what the overlay holds, and allocates nothing.
void overlay_archive(struct overlay *overlay, const struct terrain *terrain, struct archive *archive);

#endif
