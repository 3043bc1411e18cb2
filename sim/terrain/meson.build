sim_sources += files(
  'buildings.c',
  'clearance.c',
  'cuts.c',
  'nearest.c',
  'pieces.c',
  'region_map.c',
  'regions.c',
  'sight.c',
  'terrain.c',
  'terrain_archive.c',
)
