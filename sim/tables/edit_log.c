#include "tables/edit_log.h"
#include "terrain/buildings.h"

void edit_log_destroy(struct edit_log *log, struct memory *memory) {
    array_free(memory, &log->edits);
    array_free(memory, &log->was_open);
}

bool edit_log_add(struct edit_log *log, const struct terrain *terrain, struct edit edit, bool buries) {
    throng_rect rect = edit.rect;
    int cells = buries ? rect.width * rect.height : 0;
    edit.first_cell = buries ? log->was_open.count : -1;
    if (cells > INT32_MAX - log->was_open.count ||
        !array_reserve(terrain->memory, &log->was_open, log->was_open.count + cells) ||
        !array_push(terrain->memory, &log->edits, edit))
        return false;
    for (int i = 0; i < cells; i++) {
        int x = rect.x + i % rect.width, y = rect.y + i / rect.width;
        array_append(&log->was_open, terrain->ground[y * terrain->width + x] != THRONG_BLOCKED &&
                                         (edit.only_gates || !terrain_is_built_on(terrain, x, y)));
    }
    return true;
}

void edit_log_undo(struct edit_log *log) {
    int first_cell = log->edits.items[--log->edits.count].first_cell;
    if (first_cell >= 0)
        log->was_open.count = first_cell;
}

void edit_log_note_new_footings(struct edit_log *log) {
    log->new_footings = true;
}

void edit_log_clear(struct edit_log *log) {
    log->edits.count = log->was_open.count = 0;
    log->new_footings = false;
}

bool edit_log_was_open(const struct edit_log *log, int x, int y) {
    for (const struct edit *edit = log->edits.items; edit < array_end(&log->edits); edit++) {
        int column = x - edit->rect.x, row = y - edit->rect.y;
        if (edit->first_cell >= 0 && column >= 0 && row >= 0 && column < edit->rect.width &&
            row < edit->rect.height &&
            log->was_open.items[edit->first_cell + row * edit->rect.width + column])
            return true;
    }
    return false;
}

void edit_log_archive(struct edit_log *log, const struct terrain *terrain, struct archive *archive) {
    archive_bool(archive, &log->new_footings);
    archive_length(archive, terrain->memory, &log->was_open, 1);
    archive_bytes(archive, log->was_open.items, (size_t)log->was_open.count);
    archive_length(archive, terrain->memory, &log->edits, sizeof(throng_rect));
    for (struct edit *edit = log->edits.items; edit < array_end(&log->edits); edit++) {
        throng_rect *rect = &edit->rect;
        archive_int(archive, &rect->x, 0, terrain->width - 1);
        archive_int(archive, &rect->y, 0, terrain->height - 1);
        archive_int(archive, &rect->width, 1, terrain->width - rect->x);
        archive_int(archive, &rect->height, 1, terrain->height - rect->y);
        archive_bool(archive, &edit->opened);
        archive_bool(archive, &edit->closed);
        archive_bool(archive, &edit->plain);
        archive_bool(archive, &edit->only_gates);
        archive_u64(archive, &edit->spared);
        archive_int(archive, &edit->first_cell, -1,
                    max_int(log->was_open.count - rect->width * rect->height, -1));
    }
}
