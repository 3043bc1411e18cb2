# The files that find_package(throng) reads. Meson's own cmake module would need CMake to build Throng.
fs = import('fs')
facts = {
  'VERSION': meson.project_version(),
  'POINTER_SIZE': cc.sizeof('void *'),
  'USES_OPENMP': openmp.found() ? 'TRUE' : 'FALSE',
  'HAS_FILES': wants_files ? 'TRUE' : 'FALSE',
  'FILES_MODULES': 'jansson expat libpng zlib libzstd',
}

foreach name, libraries : {'throng': throng_libraries, 'files': wants_files ? files_libraries : []}
  has_static = libraries.length() > 0 and get_option('default_library') != 'shared'
  has_shared = libraries.length() > 0 and get_option('default_library') != 'static'
  facts += {
    'STATIC_' + name: has_static ? fs.name(libraries[0].full_path()) : '',
    'SHARED_' + name: has_shared ? fs.name(libraries[-1].full_path()) : '',
  }
endforeach

# The way from the folder of libraries to another: up from where their paths part, and then down.
lib = (get_option('prefix') / get_option('libdir')).split('/')
foreach name : ['include', 'bin']
  other = (get_option('prefix') / get_option(name + 'dir')).split('/')
  up = []
  down = []
  foreach i : range(lib.length() + other.length())
    if up.length() + down.length() > 0 or lib.get(i, '/') != other.get(i, '//')
      up += i < lib.length() ? '..' : []
      down += other.get(i, [])
    endif
  endforeach
  facts += {name.to_upper() + '_FROM_LIB': '/'.join(up + down)}
endforeach

foreach name : ['throng-config.cmake', 'throng-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: facts,
    install_dir: get_option('libdir') / 'cmake' / 'throng',
  )
endforeach
