# Each folder adds its sources and the libraries that they need.
engine_sources = []
engine_dependencies = [sim_dep]

foreach folder : ['support', 'input', 'maps', 'combat', 'scenario', 'replay', 'game', 'cli', 'run', 'queries']
  subdir(folder)
endforeach
subdir('view')
engine_sources += view_sources
engine_dependencies += view_dependencies

# All of the program but its entry, which the tests and fuzzers share.
engine_includes = include_directories('..')
engine_args = ['-D_XOPEN_SOURCE=700', '-D_FILE_OFFSET_BITS=64']
engine_library = static_library(
  'engine',
  engine_sources,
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
