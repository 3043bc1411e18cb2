#include "journey/exits.h"

bool exits_mark_covered(struct marks *covered, const struct terrain *terrain, const struct edit_log *log) {
    if (!marks_wipe(covered, terrain->memory, terrain->width * terrain->height))
        return false;
    for (const struct edit *edit = log->edits.items; edit < array_end(&log->edits); edit++)
        for (int row = 0; row < edit->rect.height && edit->first_cell >= 0; row++)
            for (int column = 0; column < edit->rect.width; column++)
                if (edit_was_open(log, edit, column, row))
                    marks_set(covered, (edit->rect.y + row) * terrain->width + edit->rect.x + column, 1);
    return true;
}

bool was_open(const void *context, int x, int y) {
    const struct old_ground *old = context;
    return !terrain_blocked(old->terrain, x, y) || mark_at(old->covered, y * old->terrain->width + x);
}

bool is_newly_blocked(const void *context, int x, int y) {
    const struct old_ground *old = context;
    return terrain_blocked(old->terrain, x, y) && mark_at(old->covered, y * old->terrain->width + x);
}

static void add_exits_of(struct flood *flood, const struct terrain *terrain, int x, int y) {
    static const int sides[][2] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    for (int i = 0; i < COUNT_OF(sides); i++)
        if (!terrain_blocked(terrain, x + sides[i][0], y + sides[i][1]))
            flood_add_source(flood, (y + sides[i][1]) * terrain->width + x + sides[i][0]);
}

void exits_begin_flood(struct flood *flood, const struct old_ground *old, const struct edit_log *log) {
    flood_begin(flood, old->terrain, is_newly_blocked, old);
    for (const struct edit *edit = log->edits.items; edit < array_end(&log->edits); edit++)
        for (int y = edit->rect.y; y < edit->rect.y + edit->rect.height && edit->first_cell >= 0; y++)
            for (int x = edit->rect.x; x < edit->rect.x + edit->rect.width; x++)
                if (is_newly_blocked(old, x, y))
                    add_exits_of(flood, old->terrain, x, y);
}
