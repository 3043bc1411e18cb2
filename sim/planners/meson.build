sim_sources += files(
  'astar.c',
  'cell_planners.c',
  'gateways.c',
  'mesh_planners.c',
  'network.c',
  'path_building.c',
  'planners.c',
  'spline.c',
  'waypoint_graph.c',
  'waypoint_planners.c',
)
