unit_tests += ['path_networks', 'planner_orders', 'planner_paths', 'path_smoothing']
unit_support += files('yard.c')
