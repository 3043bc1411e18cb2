unit_tests += ['changes', 'commands', 'control', 'crowds', 'drawing', 'endings', 'fights', 'flocking', 'formations', 'gatherings', 'grounds', 'jams', 'lasting', 'memory', 'orders', 'planning', 'reach', 'rollback', 'room', 'routes', 'searches', 'states', 'targets', 'twins']
unit_support += files('arena.c', 'estate.c')
