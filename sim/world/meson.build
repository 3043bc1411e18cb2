sim_sources += files(
  'apply.c',
  'snapshot.c',
  'state.c',
  'step.c',
  'validate.c',
  'world.c',
)
