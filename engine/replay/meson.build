engine_sources += files('blocks.c', 'recording.c', 'snapshots.c', 'tape.c')
engine_dependencies += dependency('libzstd')
