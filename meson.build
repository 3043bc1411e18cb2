project(
  'throng',
  'c',
  version: '2.0.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3', 'default_library=both'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wvla',
    '-Wundef',
    '-Wformat=2',
  ),
  language: 'c',
)

# The API only grows, so the shared libraries keep the soname .so.1, which release 1's programs ask for.
release = meson.project_version().split('.')
shared_version = '.'.join('1', release[0], release[1])

# Another project that embeds this one gets the library alone, unless it asks for more.
wants_program = get_option('program').disable_auto_if(meson.is_subproject()).allowed()
wants_files = get_option('files').disable_auto_if(not wants_program).allowed()
wants_tests = get_option('tests').disable_auto_if(meson.is_subproject() or not wants_program)

subdir('sim')
if wants_program
  subdir('render')
endif
if wants_program or wants_files
  subdir('engine')
endif
if wants_program
  program = executable('throng', 'engine/main.c', dependencies: engine_dep, install: true)
  subdir('tools')
  install_subdir('scenarios', install_dir: get_option('datadir') / 'throng')
  install_subdir('docs', install_dir: get_option('datadir') / 'doc' / 'throng', strip_directory: true)
endif

if not meson.is_subproject()
  subdir('tools/cmake')
  subdir('tests/determinism')
  if host_machine.system() == 'wasi'
    subdir('bindings/js')
  endif
endif
cmocka = dependency('cmocka', required: wants_tests)
if cmocka.found() and wants_program
  subdir('tests')
endif
