// The crowd's part of a step: which passes run, and in what order.
#include "crowd/kernels.h"
#include "crowd/tuning.h"

void crowd_find_due(struct crowd *crowd, struct band *band) {
    int32_t *due = band->due = crowd->spare.key + crowd->strips[band->first_strip].row,
            *flags = crowd->bodies.flags;
    int count = 0;
    for (const struct strip *strip = crowd->strips + band->first_strip;
         strip < crowd->strips + band->end_strip; strip++)
        for (int row = strip->row, end = strip->restless ? strip[1].row : 0; row < end; row++) {
            int waits = (flags[row] & BODY_WAIT) != 0;
            due[count] = row;
            count += (flags[row] & (BODY_GUIDED | BODY_WAIT)) == BODY_GUIDED;
            flags[row] -= waits << BODY_WAIT_SHIFT;
        }
    band->due_count = count;
}

void crowd_admit(struct crowd *crowd) {
    if (crowd->count == crowd->sorted_count)
        return;
    for (const struct strip *strip = crowd->strips; strip < crowd->strips + crowd->strip_count; strip++)
        for (int row = strip->row, end = strip->restless ? strip[1].row : 0; row < end; row++)
            crowd->bodies.key[row] = body_is(crowd, row, BODY_GONE) ? KEY_UNSORTED : crowd->bodies.key[row];
    crowd_plan_bands(crowd);
    crowd_sort(crowd);
}

void crowd_steer(struct crowd *crowd, const throng_settings *settings, uint32_t tick) {
    crowd_plan_bands(crowd);
    strips_run(crowd, settings,
               (struct pass_def){crowd->kernels->steer, LOOK_DISTANCE, .prepare = true, .tick = tick});
    strips_run(crowd, settings, (struct pass_def){crowd->kernels->move, .moves = true});
}

static bool any_pushed(const struct crowd *crowd) {
    for (const struct strip *strip = crowd->strips; strip < crowd->strips + crowd->strip_count; strip++)
        for (int block = strip->block; strip->live && block < strip[1].block; block++)
            if (crowd->blocks.items[block].pushed)
                return true;
    return false;
}

void crowd_resolve_contacts(struct crowd *crowd, const throng_settings *settings) {
    crowd_plan_bands(crowd);
    for (int pass = 0; pass < CONTACT_PASSES; pass++) {
        strips_run(crowd, settings,
                   (struct pass_def){pass == 0 ? crowd->kernels->find_push : crowd->kernels->find_push_again,
                                     TOUCHING_GAP, .prepare = pass == 0});
        if (!any_pushed(crowd))
            break;
        strips_run(crowd, settings, (struct pass_def){crowd->kernels->push, .moves = true});
    }
    for (int strip = 0; strip < crowd->strip_count; strip++)
        crowd->strips[strip].restless = false;
    strips_run(crowd, settings, (struct pass_def){.kernel = crowd->kernels->settle});
}

struct steering_terms crowd_explain(const struct crowd *crowd, const throng_settings *settings, int row) {
    return explain_row_x1(crowd, settings, row);
}
