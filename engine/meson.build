# Each folder adds its sources and the libraries that they need.
engine_sources = []
engine_dependencies = []
engine_includes = include_directories('..')
engine_args = ['-D_XOPEN_SOURCE=700', '-D_FILE_OFFSET_BITS=64']

# The readers and writers, which are compiled once for the program and libthrong-files. They use only the
# public API.
foreach folder : ['support', 'input', 'maps', 'combat', 'replay']
  subdir(folder)
endforeach
engine_sources += files('game/keyframes.c', 'game/recorder.c', 'game/roster.c', 'game/structures.c', 'game/writing.c')
formats_dependencies = engine_dependencies
formats_build = {
  'c_args': engine_args + sim_args,
  'include_directories': [engine_includes, include_directories('../sim/include')],
  'dependencies': [formats_dependencies, xxhash],
  'gnu_symbol_visibility': 'hidden',
}
formats_library = static_library('formats', engine_sources, kwargs: formats_build)

if wants_files
  subdir('files')
endif
if not wants_program
  subdir_done()
endif

engine_sources = []
engine_dependencies += sim_dep
foreach folder : ['scenario', 'game', 'cli', 'run', 'queries', 'view']
  subdir(folder)
endforeach
engine_sources += view_sources
engine_dependencies += view_dependencies

# All of the program but its entry, which the tests and fuzzers share.
engine_library = static_library(
  'engine',
  engine_sources,
  objects: formats_library.extract_all_objects(recursive: false),
  c_args: engine_args,
  include_directories: engine_includes,
  dependencies: engine_dependencies,
)
engine_dep = declare_dependency(
  link_with: engine_library,
  compile_args: engine_args,
  include_directories: engine_includes,
  dependencies: engine_dependencies,
)
