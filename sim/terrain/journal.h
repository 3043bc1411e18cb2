// What edits replaced, so that they can be taken back at the cost of making them. Each change holds the other
// value of one part of a base terrain, and is undone or redone by swapping the two. Neither can fail.
#ifndef THRONG_TERRAIN_JOURNAL_H
#define THRONG_TERRAIN_JOURNAL_H

#include "terrain/terrain.h"

#include <throng/commands.h>

// Oldest first. All zero is empty.
struct journal {
    struct terrain_change *items;
    int count, capacity;
};

// Call it before a command whose ranges have been checked. It notes all that the command may change of the
// ground, if anything. False when out of memory, perhaps with some of that noted.
bool journal_note_command(struct journal *journal, struct terrain *base, const throng_command *command);

// Both take the changes from `first` on, and leave the terrain in need of a refresh.
void journal_undo(struct journal *journal, struct terrain *base, int first);
void journal_redo(struct journal *journal, struct terrain *base, int first);

// A building may be swapped for one elsewhere.
enum {
    CHANGE_RECTS = 2
};

// The cells that a change's last swap may have altered, as so many rectangles. Some may be empty.
const throng_rect *journal_reach(const struct journal *journal, int index);

// Takes out the changes from `first` to just before `end`, and leaves the terrain as it is.
void journal_forget(struct journal *journal, struct memory *memory, int first, int end);
void journal_destroy(struct journal *journal, struct memory *memory);

// Reads a terrain over one of the same size, changing only the parts that differ. After a fault, only a
// journal_undo makes it sound again.
void terrain_read_over(struct terrain *base, struct journal *journal, struct archive *archive);

// Whether the bytes are those of a terrain of the same size, in this release's format.
bool terrain_can_read_over(const struct terrain *base, struct archive archive);

#endif
