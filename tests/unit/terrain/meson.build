unit_tests += ['cells', 'regions', 'sight']
