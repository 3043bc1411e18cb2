test_includes = include_directories('.')

# Commands and worlds at random, for the tests of several folders.
random_play = static_library(
  'random_play',
  ['support/busy_world.c', 'support/dice.c'],
  include_directories: test_includes,
  dependencies: sim_dep,
)

# The longest tests start first, so that no core is left with one at the end.
priorities = {'crowds': 3, 'memory': 2, 'schema': 1, 'twins': 1, 'states': 1, 'examples': 1}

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
        link_with: [support, random_play],
        include_directories: test_includes,
        dependencies: [sim_dep, cmocka, dependency('threads')],
      ),
      suite: folder,
      priority: priorities.get(name, 0),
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
