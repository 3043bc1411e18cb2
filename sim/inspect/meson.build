sim_sources += files('ground_view.c', 'mesh_view.c')
sim_sources += files('planner_view.c')
