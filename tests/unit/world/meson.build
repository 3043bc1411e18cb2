unit_tests += ['changes', 'commands', 'control', 'crowds', 'drawing', 'endings', 'fights', 'flocking', 'formations', 'gatherings', 'jams', 'lasting', 'memory', 'orders', 'routes', 'searches', 'states', 'targets', 'twins']
unit_support += files('arena.c', '../../support/busy_world.c', '../../support/dice.c')
