engine_sources += files('compare.c', 'mesh.c', 'path.c', 'query_file.c', 'query_setup.c', 'walker_options.c')
