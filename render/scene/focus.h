// Which class and which level are shown.
#ifndef THRONG_RENDER_SCENE_FOCUS_H
#define THRONG_RENDER_SCENE_FOCUS_H

#include "render/scene/name_source.h"

#include <throng/throng.h>

// All zero shows everything. A number is 0 unless its flag is set.
struct focus {
    bool one_class, one_level;
    int movement_class, team, level; // the team goes with the class
};

// Each goes through all that the world has, and then back to everything. `by` is 1 or -1.
void focus_next_class(struct focus *focus, const throng_world *world, int by);
void focus_next_level(struct focus *focus, const throng_world *world, int by);

// Goes through team 0, those that a gate is open to and those that have units.
void focus_next_team(struct focus *focus, const throng_world *world, int by);

// The level that is shown, or else that of the highest deck at a point.
int focus_level_at(const struct focus *focus, const throng_world *world, throng_vec2 at);

// Takes the units of the levels that are shown.
throng_unit_filter focus_filter(const struct focus *focus);

bool has_class(const throng_world *world, int movement_class);

struct class_label {
    char text[80];
};

// Its name, or else its number.
struct class_label label_class(const struct name_source *names, int movement_class);

#endif
