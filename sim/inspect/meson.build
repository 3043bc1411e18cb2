sim_sources += files('flow_view.c', 'front_view.c', 'ground_view.c', 'mesh_view.c')
sim_sources += files('planner_view.c')
sim_sources += files('unit_view.c')
