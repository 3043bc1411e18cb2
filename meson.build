project(
  'throng',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3'],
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

subdir('sim')
subdir('render')
subdir('engine')
program = executable('throng', 'engine/main.c', dependencies: engine_dep)
subdir('tests')
