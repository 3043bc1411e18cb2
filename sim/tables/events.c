#include "tables/events.h"

void events_destroy(struct events *events, struct memory *memory) {
    array_free(memory, &events->shown);
    array_free(memory, &events->gathering);
}

bool events_reserve(struct events *events, struct memory *memory, int more) {
    return more <= INT32_MAX - events->gathering.count &&
           array_reserve(memory, &events->gathering, events->gathering.count + more);
}

void events_add(struct events *events, throng_event event) {
    array_append(&events->gathering, event);
}

void events_show(struct events *events) {
    struct event_list read = events->shown;
    events->shown = events->gathering;
    events->gathering = read;
    events->gathering.count = 0;
}

static void archive_list(struct event_list *list, struct memory *memory, struct archive *archive) {
    archive_length(archive, memory, list, 10 * sizeof(uint32_t));
    for (throng_event *event = list->items; event < array_end(list); event++) {
        archive_enum(archive, &event->kind, THRONG_EVENT_FELL);
        archive_enum(archive, &event->reason, THRONG_END_TARGET_LOST);
        archive_u32(archive, &event->unit.index);
        archive_u32(archive, &event->unit.generation);
        archive_u32(archive, &event->blocker.index);
        archive_u32(archive, &event->blocker.generation);
        archive_u32(archive, &event->order.number);
        archive_int(archive, &event->checkpoint, 0, INT32_MAX);
        archive_u64(archive, &event->user_data);
        if (archive->format >= 2)
            archive_words(archive, &event->target_building, 2);
    }
}

void events_archive(struct events *events, struct memory *memory, struct archive *archive) {
    archive_list(&events->shown, memory, archive);
    archive_list(&events->gathering, memory, archive);
}
