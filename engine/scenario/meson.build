engine_sources += files(
  'read.c',
  'read_commands.c',
  'read_map.c',
  'read_orders.c',
  'read_types.c',
  'read_values.c',
  'timeline.c',
  'vocabulary.c',
  'write.c',
)
