// The orders that units have, and each unit's queue of errands. An order lives as long as any unit
// is carrying it out or has it queued.
#ifndef THRONG_WORLD_ORDERS_H
#define THRONG_WORLD_ORDERS_H

#include "base/archive.h"
#include "base/pool.h"

#include <throng/commands.h>

// A point that an order leads through or to, or one of its areas.
struct stage {
    throng_area area;  // of no size, unless the order is THRONG_ORDER_NEAREST
    throng_vec2 point; // in an area: where the units gather, once the first has chosen it
    bool chosen;
    float beyond; // cells of route from here to the last stage
};

struct order {
    int references; // derived; 0 while the item is vacant
    uint32_t number;
    int unit_count; // that it was given to
    throng_order_kind kind;
    throng_formation formation;
    throng_planner planner;
    throng_unit_id target_unit;
    throng_building_id target_building;
    throng_vec2 facing; // as given
    float range;
    bool match_speed;
    bool stages_measured; // `beyond` follows the walls as they are now
    float pace_limit;     // cells a tick
    float
        slot_radius; // for all its units of that size class, if they are near enough in size to mingle; or 0
    float final_scale; // of the offsets of its units, on the way to its last stage
    float radius;      // of its largest walker, or 0
    ARRAY(struct stage) stages;
    struct int_list members; // of a formation; some may have left it
    throng_vec2 anchor;      // where a formation's centre is now
};

// An order that waits in one unit's queue.
struct errand {
    int order;         // NONE while the item is vacant
    int next;          // or NONE
    throng_vec2 point; // the unit's own goal, or its offset from the centre of the group
};

struct orders {
    ARRAY(struct order) all;
    ARRAY(struct errand) errands;
    struct heap vacant, vacant_errands;
    uint32_t issued;
};

void orders_destroy(struct orders *orders, struct memory *memory);

// Adds an order with one reference, the caller's. A patrol's last stage is left for the caller to
// place. NONE when out of memory.
int orders_add(struct orders *orders, struct memory *memory, const throng_order_def *def, int unit_count);
void orders_release(struct orders *orders, int index);

// Whether a definition asks the same as an order, the goals of THRONG_ORDER_MOVE_EACH apart.
bool order_matches(const struct order *order, const throng_order_def *def);

// Whether only another order, or the loss of its target, ends it.
bool order_is_endless(const struct order *order);

// Needs a pool_reserve of the errands. Takes a reference to the order.
void errands_append(struct orders *orders, int *queue, int order, throng_vec2 point);

// The reference passes to the caller.
struct errand errands_pop(struct orders *orders, int *queue);
int errands_count(const struct orders *orders, int queue);

uint64_t orders_digest(const struct orders *orders);

// After reading, count the references and call orders_find_vacant.
void orders_archive(struct orders *orders, struct memory *memory, struct archive *archive);
void orders_find_vacant(struct orders *orders);

#endif
