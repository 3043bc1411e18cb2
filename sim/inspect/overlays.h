// A function for each throng_overlay. Each gives false when out of memory.
#ifndef THRONG_INSPECT_OVERLAYS_H
#define THRONG_INSPECT_OVERLAYS_H

#include "inspect/canvas.h"

bool overlay_costs(const struct canvas *canvas);
bool overlay_clearance(const struct canvas *canvas);
bool overlay_regions(const struct canvas *canvas);
bool overlay_chunks(const struct canvas *canvas);
bool overlay_mesh_edits(const struct canvas *canvas);
bool overlay_mesh(const struct canvas *canvas);
bool overlay_links(const struct canvas *canvas);

bool overlay_route(const struct canvas *canvas);
bool overlay_contours(const struct canvas *canvas);
bool overlay_flow(const struct canvas *canvas);

bool overlay_places(const struct canvas *canvas);
bool overlay_paths(const struct canvas *canvas);
bool overlay_stalled(const struct canvas *canvas);
bool overlay_density(const struct canvas *canvas);
bool overlay_front(const struct canvas *canvas);

#endif
