test_includes = include_directories('.')

# Each folder lists its test programs, by the name of the source file.
foreach folder : ['base', 'terrain', 'flow', 'navmesh', 'planners', 'world']
  unit_tests = []
  unit_support = []
  subdir('unit' / folder)
  support = []
  if unit_support.length() > 0
    support = static_library(folder + '_support', unit_support, include_directories: test_includes, dependencies: [sim_dep, cmocka])
  endif
  foreach name : unit_tests
    test(
      name,
      executable(
        'test_' + name,
        'unit' / folder / name + '.c',
        link_with: support,
        include_directories: test_includes,
        dependencies: [sim_dep, cmocka, dependency('threads')],
      ),
      suite: folder,
      timeout: 600,
    )
  endforeach
endforeach
subdir('unit/input')

subdir('bench')
subdir('render')
subdir('unit/engine')
subdir('e2e')
subdir('bindings')
subdir('fuzz')
