engine_sources += files('blocks.c', 'recording.c', 'tape.c')
engine_dependencies += dependency('libzstd')
