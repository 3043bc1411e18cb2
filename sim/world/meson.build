sim_sources += files()
sim_sources += files('command_check.c', 'command_codec.c', 'command_defaults.c')
sim_sources += files('ground_queries.c')
sim_sources += files('path_queries.c')
