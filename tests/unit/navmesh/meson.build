unit_tests += ['triangulation', 'mesh_edits', 'mesh_paths']
unit_support += files('test_ground.c')
