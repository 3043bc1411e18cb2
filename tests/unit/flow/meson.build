unit_tests += ['solver', 'corridors', 'directions', 'state']
unit_support += files('rig.c', '../../support/fast_marching.c')
