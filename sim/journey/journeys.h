// A journey is what a unit does about its order, from setting out to coming to rest. The files of this folder
// meet guidance's requests and keep the tables in step with each other. None of them may run in a task.
#ifndef THRONG_JOURNEY_JOURNEYS_H
#define THRONG_JOURNEY_JOURNEYS_H

#include "tables/events.h"
#include "tables/overlay.h"
#include "tables/view.h"

// The tables that a journey changes. Functions that only read take the view, or single tables.
struct journeys {
    struct view view;
    struct types *types;
    struct units *units;
    struct courses *courses;
    struct engagements *engagements;
    struct crowd *crowd;
    struct orders *orders;
    struct destinations *destinations;
    struct paths *paths;
    struct flow *flow;
    struct overlay *overlay;
    struct events *events;
    struct crossings *crossings;
    const struct chunk_graph *graph;
    struct region_index *region_index;
    struct layout *layout;
    struct legs *legs;
    struct memory *memory;
    int slot_work; // slots of great gatherings that have been laid or handed out in this step
};

#endif
