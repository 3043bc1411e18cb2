// The orders that units have, and each unit's queue of those that wait. An order lives as long as any unit
// is carrying it out or has it queued.
#ifndef THRONG_TABLES_ORDERS_H
#define THRONG_TABLES_ORDERS_H

#include "base/archive.h"
#include "tables/index_set.h"

#include <throng/commands.h>

enum {
    LAST_ORDER_KIND = THRONG_ORDER_ATTACK_MOVE_EACH
};

// An attack-move travels just as the move that it is named after.
static inline throng_order_kind plain_kind(throng_order_kind kind) {
    return kind == THRONG_ORDER_ATTACK_MOVE        ? THRONG_ORDER_MOVE
           : kind == THRONG_ORDER_ATTACK_MOVE_EACH ? THRONG_ORDER_MOVE_EACH
                                                   : kind;
}

// A point that an order leads through or to, or one of its areas.
struct stage {
    throng_area area;  // of no size, unless the order is THRONG_ORDER_NEAREST
    throng_vec2 point; // in an area: where the units gather, once the first has chosen it
    bool chosen;
    float beyond; // cells of route from here to the last stage
};

// What an order's units have in common, worked out when it is given.
struct order_group {
    float
        slot_radius; // for all its units of that size class, if they are near enough in size to mingle; or 0
    float final_scale; // of the offsets of its units, on the way to its last stage
    float radius;      // of its largest walker, or 0
};

// Diameters between the units of a rank.
static const float LEAST_SPACING = 1.0f, MOST_SPACING = 16.0f;

// How a formation or a patrol is getting on as one body.
struct march {
    throng_vec2 anchor; // from which the offsets of its units count
    throng_vec2 facing; // of length 1: the way that its routes lead
    float shift;        // cells to the right that it must move, to be clear of walls
    float reach;        // the longest offset
    float rear;         // the most route that any of its units on `stage` has left
    float delay;        // cells that keeping its shape has cost, beyond what it may
    int stage;          // that its first units are on
    bool deployed;      // the offsets are those of its posts at the goal
};

struct order {
    int references; // derived; 0 while the item is vacant
    int waiting;    // derived: how many of those are in queues
    uint32_t number;
    int unit_count;         // that it was given to
    throng_order_kind kind; // a plain one
    bool attacks;           // it was given as an attack-move
    throng_formation formation;
    throng_planner planner;
    throng_unit_id target_unit;
    throng_building_id target_building;
    throng_vec2 facing; // as given
    float range;
    int level, start_level; // of its stages, and of the last one of a patrol
    float spacing;          // as given, like the next two
    int files, front_count;
    struct int_list front; // the units that go in front, by rising index
    bool match_speed;
    bool stages_measured; // `beyond` follows the walls as they are now
    bool pace_stale;      // `pace_limit` may not be the slowest member's
    float pace_limit;     // cells a tick
    uint64_t digest;      // derived, from what was asked
    struct order_group group;
    ARRAY(struct stage) stages;
    struct int_list members; // the units that it was given to; some may have left it
    struct march march;
};

// An order as one unit has it: in its queue, or on its way from there.
struct assignment {
    int order;             // NONE while the item is vacant
    int next;              // or NONE
    throng_vec2 own_point; // the unit's own goal, or its offset from the centre of the group
};

// What a queue's first entry knows of the whole, so that nothing has to walk it.
struct queue_summary {
    int length;
    int last;
    int last_move; // the last entry that leads to a point, or NONE
};

struct orders {
    ARRAY(struct order) all;
    ARRAY(struct assignment) queued;
    ARRAY(struct queue_summary) summaries; // derived: by entry, with room for each; its count is unused
    struct heap vacant, vacant_queued;
    struct index_set marching; // derived: those in use whose units travel as one body
    uint32_t issued;
    bool any_pace_stale; // derived; it may also be set for nothing
};

void orders_destroy(struct orders *orders, struct memory *memory);

// Adds an order with one reference, the caller's, who must then add its members and set its group. NONE when
// out of memory.
int orders_add(struct orders *orders, struct memory *memory, const throng_order_def *def, int unit_count);
void orders_retain(struct orders *orders, int index);
void orders_release(struct orders *orders, struct memory *memory, int index);

// orders_add leaves room for its units. False when out of memory.
bool orders_reserve_members(struct orders *orders, struct memory *memory, int index, int count);
void orders_add_member(struct orders *orders, int index, int unit);
void orders_set_group(struct orders *orders, int index, struct order_group group);

// Where the units set out from, and so where a patrol comes back to.
void orders_set_start(struct orders *orders, int index, throng_vec2 centre, int level);
void orders_set_march(struct orders *orders, int index, struct march march);

// Notes that one of its units has passed a stage.
void orders_note_passed(struct orders *orders, int index, int stage);

// Add them by rising index. orders_add leaves room for them.
void orders_add_to_front(struct orders *orders, int index, int unit);
bool order_puts_in_front(const struct order *order, int unit);

// For orders that match speeds: one's limit is out of date, or is so; all are up to date.
void orders_forget_pace(struct orders *orders, int index);
void orders_set_pace_limit(struct orders *orders, int index, float limit);
void orders_note_paces_fresh(struct orders *orders);

// Settles where in one of its areas the units gather.
void orders_choose_point(struct orders *orders, int index, int stage, throng_vec2 point);

// Takes the length of the route from a stage to the next. Go from the last stage to the first.
void orders_measure_stage(struct orders *orders, int index, int stage, float length);

// Has every route by way of checkpoints measured again, since the ground has changed.
void orders_forget_measures(struct orders *orders);

// Whether a definition asks the same as an order, the goals of THRONG_ORDER_MOVE_EACH apart.
bool order_matches(const struct order *order, const throng_order_def *def);

// Whether only another order, or the loss of its target, ends it.
bool order_is_endless(const struct order *order);

bool queue_reserve(struct orders *orders, struct memory *memory, int more);

// A queue is named by its first entry, or NONE; this returns its new name. It needs a queue_reserve, and
// takes a reference to the order.
int queue_append(struct orders *orders, int queue, int order, throng_vec2 own_point);

// The reference passes to the caller, and the queue is then named by the entry's `next`.
struct assignment queue_pop(struct orders *orders, int queue);
struct queue_summary queue_summary(const struct orders *orders, int queue);
int queue_length(const struct orders *orders, int queue);

// Whether a queue still has an order, which must once have been given to its unit.
bool queue_still_has(const struct orders *orders, int queue, int order);

uint64_t orders_digest(const struct orders *orders);

// After reading, the lasting part, retain each reference and call orders_find_vacant.
void orders_archive(struct orders *orders, struct memory *memory, struct archive *archive);
void orders_archive_working(struct orders *orders, struct memory *memory, struct archive *archive,
                            int unit_limit);
void orders_find_vacant(struct orders *orders);

// Indices are below these.
static inline int orders_limit(const struct orders *orders) {
    return orders->all.count;
}
static inline int queued_limit(const struct orders *orders) {
    return orders->queued.count;
}

// The next whose units travel as one body, or NONE. Begin with NONE.
static inline int orders_next_march(const struct orders *orders, int last) {
    return index_set_next(&orders->marching, last);
}

static inline const struct order *order_at(const struct orders *orders, int index) {
    return &orders->all.items[index];
}
static inline const struct assignment *queued_at(const struct orders *orders, int entry) {
    return &orders->queued.items[entry];
}
static inline const struct stage *order_stage(const struct order *order, int stage) {
    return &order->stages.items[stage];
}

// It must have stages.
static inline throng_vec2 order_last_point(const struct order *order) {
    return order_stage(order, order->stages.count - 1)->point;
}

static inline int order_level(const struct order *order, int stage) {
    return order->kind == THRONG_ORDER_PATROL && stage == order->stages.count - 1 ? order->start_level
                                                                                  : order->level;
}

static inline bool order_leads_to_point(const struct order *order) {
    return order->kind == THRONG_ORDER_MOVE || order->kind == THRONG_ORDER_MOVE_EACH;
}

static inline bool order_has_ranks(const struct order *order) {
    return order->formation > THRONG_FORMATION_KEEP;
}

// Whether its units travel as one body.
static inline bool order_marches(const struct order *order) {
    return order->formation != THRONG_FORMATION_NONE || order->kind == THRONG_ORDER_PATROL;
}

static inline bool order_has_target(const struct order *order) {
    return order->kind == THRONG_ORDER_FOLLOW || order->kind == THRONG_ORDER_APPROACH ||
           order->kind == THRONG_ORDER_ATTACK;
}

// Whether a fighter with it takes targets of its own choosing.
static inline bool order_lets_fight(const struct order *order) {
    return order->attacks || order->kind == THRONG_ORDER_PATROL || order->kind == THRONG_ORDER_HOLD ||
           order->kind == THRONG_ORDER_STOP;
}

static inline throng_order_kind order_given_kind(const struct order *order) {
    return !order->attacks                    ? order->kind
           : order->kind == THRONG_ORDER_MOVE ? THRONG_ORDER_ATTACK_MOVE
                                              : THRONG_ORDER_ATTACK_MOVE_EACH;
}

// Where an order that has stages is taking a unit at one of them.
static inline throng_vec2 order_goal(const struct order *order, int stage) {
    return order->kind == THRONG_ORDER_MOVE
               ? order_last_point(order)
               : order_stage(order, stage < order->stages.count ? stage : 0)->point;
}

#endif
