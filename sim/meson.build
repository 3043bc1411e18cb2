# Each folder adds its sources, and the kernels that are compiled once for each vector width.
sim_sources = []
sim_kernels = []
folders = ['base', 'terrain', 'flow', 'navmesh', 'planners', 'crowd']
folders += ['tables', 'guide', 'journey', 'combat', 'command', 'world', 'query', 'inspect']
foreach folder : folders
  subdir(folder)
endforeach

# These keep every machine's arithmetic the same.
sim_args = ['-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math']
# gcc would zero each middling struct with `rep stos`, which takes longer to start than a call does to finish.
speed_args = cc.get_supported_arguments('-mstringop-strategy=libcall')
sim_includes = include_directories('.', 'include')
openmp = dependency('openmp', required: get_option('openmp'))
sim_dependencies = [cc.find_library('m', required: false), openmp]
# xxHash is inlined, so only its header is needed.
xxhash = dependency('libxxhash', required: false).partial_dependency(compile_args: true, includes: true)
cc.has_header('xxhash.h', dependencies: xxhash, required: true)

widths = {'1': []}
if host_machine.cpu_family() == 'x86_64'
  widths += {'4': [], '8': ['-mavx2'], '16': ['-mavx512f', '-mavx512dq']}
elif host_machine.cpu_family() in ['aarch64', 'wasm32']
  widths += {'4': []}
endif

kernel_builds = []
if sim_kernels.length() > 0
  foreach lanes, flags : widths
    kernel_builds += static_library(
      'kernels_x' + lanes,
      sim_kernels,
      c_args: sim_args + flags + ['-DWIDE_LANES=' + lanes],
      include_directories: sim_includes,
      gnu_symbol_visibility: 'hidden',
    )
  endforeach
endif

# The library with its insides visible, for the program and the tests.
sim_library = static_library(
  'sim',
  sim_sources,
  c_args: sim_args + speed_args,
  include_directories: sim_includes,
  dependencies: [sim_dependencies, xxhash],
  link_whole: kernel_builds,
  gnu_symbol_visibility: 'hidden',
)
# Meson puts archives in a group, which WebAssembly's linker refuses: there, programs take these objects.
sim_objects = host_machine.system() == 'wasi' ? sim_library.extract_all_objects(recursive: true) : []
sim_dep = declare_dependency(
  link_with: host_machine.system() == 'wasi' ? [] : sim_library,
  compile_args: sim_args,
  include_directories: sim_includes,
  dependencies: sim_dependencies,
)

# The libraries that are installed, which show only the public names. The static one comes first if
# there are both, so that a game which embeds the project has no further file to ship.
throng_libraries = []
is_windows = host_machine.system() in ['windows', 'cygwin']

# Hidden names would still clash with a game's own in a static link. So where the tools allow, the
# objects are linked into one, in which those names are then made local.
objcopy = find_program('objcopy', required: false)
can_prelink = objcopy.found() and not is_windows and host_machine.system() not in ['darwin', 'wasi']
join_objects = [cc.cmd_array(), '-r', '-nostdlib', '-Wl,--whole-archive', '@INPUT@', '-o', '@OUTPUT@']
hide_names = [objcopy, '--localize-hidden', '@INPUT@', '@OUTPUT@']

if get_option('default_library') != 'shared'
  contents = {'link_whole': sim_library}
  prelinked = []
  if can_prelink
    joined = custom_target(input: sim_library, output: 'joined.o', command: join_objects)
    prelinked = custom_target(input: joined, output: 'throng.o', command: hide_names)
    contents = {'link_language': 'c'}
  endif
  throng_libraries += static_library(
    'throng',
    prelinked,
    dependencies: sim_dependencies,
    install: not meson.is_subproject(),
    kwargs: contents,
  )
endif

if get_option('default_library') != 'static'
  # A DLL's exports must be marked when they are compiled.
  throng_libraries += shared_library(
    'throng',
    is_windows ? sim_sources : [],
    c_args: sim_args + speed_args + '-DTHRONG_BUILDING_DLL',
    include_directories: sim_includes,
    dependencies: [sim_dependencies, xxhash],
    link_whole: is_windows ? kernel_builds : sim_library,
    version: shared_version,
    install: not meson.is_subproject() or get_option('default_library') == 'shared',
  )
endif

throng_dep = declare_dependency(link_with: throng_libraries[0], include_directories: 'include')
meson.override_dependency('throng', throng_dep)

if not meson.is_subproject()
  install_subdir('include/throng', install_dir: get_option('includedir'), exclude_files: 'files.h')
  # Outside /usr the loader would not find the shared library unless the game records where it is.
  search_path = get_option('prefix') == '/usr' or is_windows ? [] : '-Wl,-rpath,${libdir}'
  import('pkgconfig').generate(
    name: 'throng',
    description: 'Deterministic path finding and crowd movement for real-time strategy games',
    libraries: ['-L${libdir}', '-lthrong', search_path],
    libraries_private: sim_dependencies,
  )
endif
