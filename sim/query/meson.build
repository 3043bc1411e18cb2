sim_sources += files(
  'ground.c',
  'orders.c',
  'paths.c',
  'searches.c',
  'units.c',
)
