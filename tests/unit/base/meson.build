unit_tests += ['base']
