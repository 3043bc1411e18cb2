sim_sources += files()
sim_sources += files('command_check.c', 'command_codec.c', 'command_defaults.c')
sim_sources += files('ground_queries.c')
