engine_sources += files('buffer.c', 'list.c', 'name_table.c', 'numbers.c', 'output.c')
