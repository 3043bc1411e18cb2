sim_sources += files('archive.c', 'float_mode.c', 'hash.c', 'memory.c', 'parallel.c', 'result.c', 'simd.c', 'sort.c')
