# The programs that tests/bench/run drives.
executable('bench_map', 'map.c', 'given_map.c', dependencies: engine_dep, build_by_default: false)
executable(
  'bench_field',
  ['field.c', 'given_map.c', '../../support/fast_marching.c'],
  include_directories: test_includes,
  dependencies: engine_dep,
  build_by_default: false,
)

if not has_cpp
  subdir_done()
endif
detour_crowd = []
foreach name : ['DetourCrowd', 'Detour']
  detour_crowd += meson.get_compiler('cpp').find_library(
    name,
    has_headers: 'recastnavigation/DetourCrowd.h',
    required: false,
    disabler: true,
  )
endforeach
executable('bench_yardstick', 'yardstick.cpp', dependencies: detour_crowd, build_by_default: false)
