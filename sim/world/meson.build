sim_sources += files(
  'apply.c',
  'bodies.c',
  'format_1.c',
  'hashes.c',
  'sections.c',
  'snapshot.c',
  'state.c',
  'step.c',
  'validate.c',
  'world.c',
)
