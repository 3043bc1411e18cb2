unit_tests += ['solver', 'corridors', 'directions', 'state', 'pauses', 'interiors']
unit_support += files('rig.c', '../../support/fast_marching.c')
