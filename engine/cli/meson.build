engine_sources += files('huge_pages.c', 'options.c', 'process.c', 'shared_options.c')
