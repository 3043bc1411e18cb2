// Events gather from the end of one step to the end of the next, and are then shown to the host while
// the next lot gathers. Reserve before adding: then nothing half happens for want of memory.
#ifndef THRONG_TABLES_EVENTS_H
#define THRONG_TABLES_EVENTS_H

#include "base/archive.h"

struct event_list {
    throng_event *items;
    int count, capacity;
};

struct events {
    struct event_list shown, gathering;
};

void events_destroy(struct events *events, struct memory *memory);
bool events_reserve(struct events *events, struct memory *memory, int more);

// Needs an events_reserve.
void events_add(struct events *events, throng_event event);
void events_show(struct events *events);
void events_archive(struct events *events, struct memory *memory, struct archive *archive);

#endif
