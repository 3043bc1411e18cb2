sim_sources += files('flow_view.c', 'front_view.c', 'ground_view.c', 'mesh_view.c', 'planner_view.c', 'unit_view.c')
sim_sources += files('canvas.c', 'debug_draw.c', 'drawn_units.c')
sim_sources += files('density_overlay.c', 'field_overlays.c', 'front_overlay.c', 'ground_overlays.c', 'unit_overlays.c')
sim_sources += files('crossing_view.c', 'deck_view.c', 'link_overlay.c')
