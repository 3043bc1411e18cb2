# Needs only the library, so that it builds with every compiler and for every target.
golden = executable(
  'golden',
  'golden.c',
  '../support/busy_world.c',
  include_directories: include_directories('..'),
  objects: sim_objects,
  dependencies: sim_dep,
  build_by_default: not get_option('tests').disabled(),
)
if not get_option('tests').disabled()
  test('golden', golden, args: ['auto', '2'], suite: 'determinism', timeout: 600)
endif
