#include "tables/blinkers.h"

#include "tables/tuning.h"

#include <string.h>

// They are kept in the order of their last change.
static void forget(struct blinkers *blinkers, int index) {
    memmove(&blinkers->all[index], &blinkers->all[index + 1],
            (size_t)(--blinkers->count - index) * sizeof *blinkers->all);
}

bool blinkers_note(struct blinkers *blinkers, const struct terrain *terrain, const struct edit *edit,
                   struct tick_clock clock) {
    int index = 0;
    while (index < blinkers->count && memcmp(&blinkers->all[index].rect, &edit->rect, sizeof edit->rect) != 0)
        index++;
    bool known = index < blinkers->count, open = !terrain_blocked(terrain, edit->rect.x, edit->rect.y);
    if (!known && (!edit->opened || !open || edit->rect.width * edit->rect.height > LARGEST_BLINKER))
        return false;
    bool shunned = known && (blinkers->all[index].shunned || !open);
    if (known || blinkers->count == MOST_BLINKERS)
        forget(blinkers, known ? index : 0);
    blinkers->all[blinkers->count++] = (struct blinker){edit->rect, clock_now(clock), open, shunned};
    return shunned;
}

bool blinkers_expire(struct blinkers *blinkers, struct tick_clock clock) {
    bool shunned = false;
    for (int i = blinkers->count - 1; i >= 0; i--) {
        const struct blinker *blinker = &blinkers->all[i];
        if (seconds_since(clock, blinker->tick) > (blinker->open ? BLINK_OPEN_SECONDS : BLINK_SHUT_SECONDS)) {
            shunned |= blinker->shunned;
            forget(blinkers, i);
        }
    }
    return shunned;
}

void blinkers_archive(struct blinkers *blinkers, const struct terrain *terrain, struct archive *archive) {
    archive_int(archive, &blinkers->count, 0, MOST_BLINKERS);
    for (struct blinker *blinker = blinkers->all; blinker < blinkers->all + blinkers->count; blinker++) {
        throng_rect *rect = &blinker->rect;
        archive_int(archive, &rect->x, 0, terrain->width - 1);
        archive_int(archive, &rect->y, 0, terrain->height - 1);
        archive_int(archive, &rect->width, 1, terrain->width - rect->x);
        archive_int(archive, &rect->height, 1, terrain->height - rect->y);
        archive_u32(archive, &blinker->tick);
        archive_bool(archive, &blinker->open);
        archive_bool(archive, &blinker->shunned);
    }
}
