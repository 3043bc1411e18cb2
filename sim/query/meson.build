sim_sources += files(
  'features.c',
  'ground.c',
  'orders.c',
  'paths.c',
  'searches.c',
  'units.c',
)
