sim_sources += files(
  'access.c',
  'bitmap.c',
  'combat.c',
  'enemy_grid.c',
  'front.c',
  'front_search.c',
  'ranks.c',
  'seekers.c',
  'targeting.c',
)
