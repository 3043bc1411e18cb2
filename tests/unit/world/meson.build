unit_tests += ['commands', 'control', 'crowds', 'flocking', 'gatherings', 'memory', 'orders', 'routes', 'searches', 'states', 'targets']
unit_support += files('arena.c', '../../support/busy_world.c')
