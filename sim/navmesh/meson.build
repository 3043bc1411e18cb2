sim_sources += files('funnel.c', 'gaps.c', 'navmesh.c', 'outline.c', 'polyanya.c', 'rooms.c', 'triangulation.c', 'validate.c')
