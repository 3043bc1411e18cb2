sim_sources += files('funnel.c', 'gaps.c', 'navmesh.c', 'outline.c', 'polyanya.c', 'polygons.c', 'triangulation.c', 'validate.c')
