// The colours of surfaces, and their shores and ripples.
#ifndef THRONG_RENDER_SCENE_SURFACES_H
#define THRONG_RENDER_SCENE_SURFACES_H

#include "render/paint/ui.h"
#include "render/scene/shot.h"

// A name such as "deep water" chooses a look, and any other surface has one by its number.
void choose_surface_looks(const struct name_source *names, struct surface_look looks[THRONG_MAX_SURFACES]);

void draw_surface_details(const struct shot *shot);

// Rows of swatches, for those that have a name.
void surface_legend(struct ui *ui, const struct name_source *names);

#endif
