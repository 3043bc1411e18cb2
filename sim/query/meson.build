sim_sources += files(
  'ground.c',
  'paths.c',
  'searches.c',
  'units.c',
)
