engine_sources += files('options.c', 'process.c', 'shared_options.c')
