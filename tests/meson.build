test_includes = include_directories('.')

# Each folder lists its test programs, by the name of the source file.
foreach folder : ['base', 'terrain', 'flow', 'navmesh', 'planners', 'world']
  unit_tests = []
  unit_support = []
  subdir('unit' / folder)
  foreach name : unit_tests
    test(
      name,
      executable(
        'test_' + name,
        ['unit' / folder / name + '.c', unit_support],
        include_directories: test_includes,
        dependencies: [sim_dep, cmocka],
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
subdir('fuzz')
