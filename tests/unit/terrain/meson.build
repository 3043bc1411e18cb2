unit_tests += ['cells', 'region_index', 'regions', 'sight']
