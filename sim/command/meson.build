sim_sources += files(
  'building.c',
  'changes.c',
  'check.c',
  'codec.c',
  'control.c',
  'defaults.c',
  'edit.c',
  'order.c',
  'selection.c',
  'spawn.c',
)
