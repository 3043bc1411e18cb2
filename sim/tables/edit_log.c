#include "tables/edit_log.h"

#include "base/heap.h"
#include "base/sort.h"
#include "terrain/buildings.h"

void edit_log_destroy(struct edit_log *log, struct memory *memory) {
    array_free(memory, &log->edits);
    array_free(memory, &log->was_open);
    array_free(memory, &log->order);
    array_free(memory, &log->tree);
}

// So that a step cannot fail to follow its edits.
static bool reserve_index(struct edit_log *log, struct memory *memory, int count) {
    return array_reserve(memory, &log->order, count) && array_reserve(memory, &log->tree, 2 * count);
}

bool edit_log_add(struct edit_log *log, const struct terrain *terrain, struct edit edit, bool buries) {
    throng_rect rect = edit.rect;
    int cells = buries ? rect.width * rect.height : 0;
    edit.first_cell = buries ? log->was_open.count : -1;
    if (cells > INT32_MAX - log->was_open.count ||
        !array_reserve(terrain->memory, &log->was_open, log->was_open.count + cells) ||
        !reserve_index(log, terrain->memory, log->edits.count + 1) ||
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

void edit_log_ignore_opening(struct edit_log *log, int index) {
    log->edits.items[index].opened = false;
}

static struct edit sum_of(const struct edit *one, const struct edit *other) {
    throng_rect a = one->rect, b = other->rect;
    int left = min_int(a.x, b.x), top = min_int(a.y, b.y);
    return (struct edit){{left, top, max_int(a.x + a.width, b.x + b.width) - left,
                          max_int(a.y + a.height, b.y + b.height) - top},
                         one->opened || other->opened,
                         one->closed || other->closed,
                         .only_gates = one->only_gates && other->only_gates,
                         .spared = one->spared & other->spared};
}

// The edits are the tree's leaves, along a Z-order curve.
void edit_log_index(struct edit_log *log) {
    int count = log->edits.count;
    for (int i = 0; i < count; i++) {
        throng_rect rect = log->edits.items[i].rect;
        log->order.items[i] =
            (uint64_t)z_order(rect.x + rect.width / 2, rect.y + rect.height / 2) << 32 | (uint32_t)i;
    }
    sort_u64(log->order.items, count);
    struct edit *tree = log->tree.items;
    for (int i = 0; i < count; i++)
        tree[count + i] = log->edits.items[heap_item(log->order.items[i])];
    for (int i = count - 1; i > 0; i--)
        tree[i] = sum_of(&tree[2 * i], &tree[2 * i + 1]);
}

static bool any_under(const struct edit_log *log, int item, edit_test *test, const void *context) {
    return test(context, &log->tree.items[item]) &&
           (item >= log->edits.count || any_under(log, 2 * item, test, context) ||
            any_under(log, 2 * item + 1, test, context));
}

bool edit_log_any(const struct edit_log *log, edit_test *test, const void *context) {
    return any_under(log, 1, test, context);
}

void edit_log_archive(struct edit_log *log, const struct terrain *terrain, struct archive *archive) {
    archive_bool(archive, &log->new_footings);
    archive_length(archive, terrain->memory, &log->was_open, 1);
    archive_bytes(archive, log->was_open.items, (size_t)log->was_open.count);
    archive_length(archive, terrain->memory, &log->edits, sizeof(throng_rect));
    if (archive->reading)
        archive_allocated(archive, reserve_index(log, terrain->memory, log->edits.count));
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
