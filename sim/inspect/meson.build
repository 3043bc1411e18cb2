sim_sources += files('ground_view.c', 'mesh_view.c')
