# The rest of this folder is built and run by `tests/run bindings`.
executable(
  'bindings_record',
  ['record.c', '../support/busy_world.c', '../support/dice.c'],
  include_directories: test_includes,
  dependencies: sim_dep,
  build_by_default: false,
)
