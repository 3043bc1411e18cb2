sim_sources += files(
  'blockers.c',
  'chunk_graph.c',
  'corridor.c',
  'detour.c',
  'edits.c',
  'field.c',
  'flow.c',
  'flow_archive.c',
  'goals.c',
  'sample.c',
  'schedule.c',
  'search.c',
  'solver.c',
  'trace.c',
  'ways.c',
  'weights.c',
)
sim_kernels += files('crossing_kernel.c', 'eikonal_kernel.c')
