# The benchmarks are built on request. Each is left out where its peers are not installed.
has_cpp = add_languages('cpp', required: false, native: false)

subdir('navmesh')
subdir('crowd')
subdir('bindings')
executable('bench_planning', 'planning.c', include_directories: test_includes, dependencies: sim_dep, build_by_default: false)
executable('bench_rollback', 'rollback.c', include_directories: test_includes, dependencies: engine_dep, build_by_default: false)
executable('bench_crowding', 'crowding.c', dependencies: sim_dep, build_by_default: false)
if has_viewer
  executable('bench_drawing', 'drawing.c', dependencies: engine_dep, build_by_default: false)
endif
