# The rest of this folder is built and run by `tests/run bindings`.
executable(
  'bindings_record',
  'record.c',
  link_with: random_play,
  include_directories: test_includes,
  dependencies: sim_dep,
)
