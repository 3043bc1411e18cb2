sim_sources += files(
  'courses.c',
  'destinations.c',
  'edit_log.c',
  'events.c',
  'ground.c',
  'orders.c',
  'overlay.c',
  'paths.c',
  'types.c',
  'unit_defs.c',
  'units.c',
)
