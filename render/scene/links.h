// Links as arrows, and the units that cross them.
#ifndef THRONG_RENDER_SCENE_LINKS_H
#define THRONG_RENDER_SCENE_LINKS_H

#include "render/scene/shot.h"

// A unit that has set off or landed.
struct hop {
    int team, movement_class;
    float radius;
    throng_vec2 at;
    int64_t tick;
    bool landing;
};

// Those that are still to be seen. All zero is none.
struct hops {
    SEQUENCE(struct hop) list;
    int64_t tick; // at which they were last followed
};

// Call it after each step. A jump in time starts them afresh.
void hops_follow(struct hops *hops, const throng_world *world);
void hops_free(struct hops *hops);

// An array from malloc. When out of memory there are none.
throng_link_id *list_links(const throng_world *world, int *count);

// Those that the class or the level in focus has no use of are faint.
void draw_links(const struct shot *shot, const struct hops *hops);

#endif
