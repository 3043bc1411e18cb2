#include "world/rewinding.h"

void ground_follow(struct ground *ground, const struct journal *journal, int first) {
    for (int index = first; index < journal->count; index++) {
        const throng_rect *reach = journal_reach(journal, index);
        for (int i = 0; i < CHANGE_RECTS; i++)
            if (reach[i].width > 0)
                ground_invalidate(ground, reach[i]);
    }
}

void ground_undo(struct ground *ground, struct journal *journal, int first) {
    journal_undo(journal, ground->terrain, first);
    ground_follow(ground, journal, first);
}

void ground_redo(struct ground *ground, struct journal *journal, int first) {
    journal_redo(journal, ground->terrain, first);
    ground_follow(ground, journal, first);
}
