# The module that the npm package loads: the public functions, and an allocator for their arguments. Its
# table can grow, to take callbacks.
executable(
  'throng',
  name_suffix: 'wasm',
  objects: sim_objects,
  link_language: 'c',
  link_args: [
    '-mexec-model=reactor',
    '-Wl,--export-dynamic,--export=calloc,--export=free,--export-table,--growable-table,--strip-debug',
  ],
)
