# libthrong-files: the sources that it shares with the program, behind <throng/files.h>.
files_library = static_library(
  'files',
  files('calls.c', 'maps.c', 'replays.c', 'saves.c'),
  objects: formats_library.extract_all_objects(recursive: false),
  kwargs: formats_build,
)

# As for libthrong, the static one comes first, and both show only the public names.
files_libraries = []
if get_option('default_library') != 'shared'
  contents = {'link_whole': files_library}
  prelinked = []
  if can_prelink
    joined = custom_target(input: files_library, output: 'joined.o', command: join_objects)
    prelinked = custom_target(input: joined, output: 'throng-files.o', command: hide_names)
    contents = {'link_language': 'c'}
  endif
  files_libraries += static_library(
    'throng-files',
    prelinked,
    dependencies: formats_dependencies,
    install: not meson.is_subproject(),
    kwargs: contents,
  )
endif

if get_option('default_library') != 'static'
  files_libraries += shared_library(
    'throng-files',
    link_whole: files_library,
    link_with: throng_libraries[-1],
    dependencies: formats_dependencies,
    version: shared_version,
    install: not meson.is_subproject() or get_option('default_library') == 'shared',
    # A game's own search path does not serve the libraries that this one needs.
    install_rpath: host_machine.system() == 'darwin' ? '@loader_path' : '$ORIGIN',
  )
endif

files_dep = declare_dependency(link_with: files_libraries[0], dependencies: throng_dep)
meson.override_dependency('throng-files', files_dep)

if not meson.is_subproject()
  install_headers('../../sim/include/throng/files.h', subdir: 'throng')
  import('pkgconfig').generate(
    name: 'throng-files',
    description: 'Maps, saves and replays for games that use Throng',
    libraries: ['-L${libdir}', '-lthrong-files'],
    libraries_private: formats_dependencies,
    requires: 'throng = ' + meson.project_version(),
  )
endif
