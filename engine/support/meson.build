engine_sources += files('buffer.c', 'list.c', 'numbers.c', 'output.c')
