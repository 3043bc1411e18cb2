sim_sources += files(
  'check.c',
  'codec.c',
  'control.c',
  'defaults.c',
  'edit.c',
  'order.c',
  'selection.c',
  'spawn.c',
)
