engine_sources += files(
  'generate.c',
  'level.c',
  'level_checkpoints.c',
  'level_map.c',
  'map.c',
  'map_file.c',
  'moving_ai.c',
  'ogmo.c',
  'picture.c',
  'tiled.c',
  'tiled_data.c',
  'wall_tiles.c',
)
engine_dependencies += [
  dependency('libpng'),
  dependency('zlib'),
  dependency('libzstd'),
  cc.find_library('m', required: false),
]
