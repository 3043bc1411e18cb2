// A world's flow fields, and the chunk graph under them. Read-only. A chunk is named by
// any cell of the map in it.
#ifndef THRONG_INSPECT_FLOW_VIEW_H
#define THRONG_INSPECT_FLOW_VIEW_H

#include "flow/flow.h"
#include "inspect/ground_view.h"
#include "inspect/segment_visitor.h"

struct field_view {
    int holders; // 0 for a field that is only cached
    int size_class;
    const throng_area *goals; // valid until the world changes
    int goal_count;
    int movement_class, level;
    const struct terrain *terrain; // that it is solved on; null if nothing has needed that yet
};

enum chunk_part {
    CHUNK_OUTSIDE,
    CHUNK_PENDING, // in the corridor, and not solved yet
    CHUNK_BESIDE_ROUTE,
    CHUNK_ON_ROUTE
};

// Fields are numbered below this.
int inspect_field_limit(const throng_world *world);

// False if the number names no field. The functions below take only one that does.
bool inspect_field(const throng_world *world, int field, struct field_view *view);

enum chunk_part inspect_field_chunk(const throng_world *world, int field, int x, int y);

// These two need a refreshed ground.

// The cost from node (x, y) to the goal, or a negative number where the field has none. A node stands
// half the size class to the right of and below those coordinates.
float inspect_field_value(const throng_world *world, struct flow_reader *reader, int field, int x, int y);

// The way that a unit at `point` is sent. False where the field is not solved.
bool inspect_field_direction(const throng_world *world, struct flow_reader *reader, int field,
                             throng_vec2 point, throng_vec2 *direction);

// Visits each chunk on the coarse route: from its middle to the next bend of the route.
void inspect_field_route(const throng_world *world, int field, segment_visitor *visit, void *context);

// Visits the portals of a chunk, as points. False when out of memory.
bool inspect_portals(const throng_world *world, const struct terrain *terrain, int size_class, int x, int y,
                     segment_visitor *visit, void *context);

#endif
