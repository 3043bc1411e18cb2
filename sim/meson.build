# Each folder adds its sources, and the kernels that are compiled once for each vector width.
sim_sources = []
sim_kernels = []
foreach folder : ['base', 'terrain', 'flow', 'navmesh', 'planners', 'crowd', 'world', 'inspect']
  subdir(folder)
endforeach

# These keep every machine's arithmetic the same.
sim_args = ['-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math']
sim_includes = include_directories('.', 'include')
sim_dependencies = [
  cc.find_library('m', required: false),
  dependency('openmp', required: get_option('openmp')),
]

widths = {'1': []}
if host_machine.cpu_family() == 'x86_64'
  widths += {'4': [], '8': ['-mavx2'], '16': ['-mavx512f', '-mavx512dq']}
elif host_machine.cpu_family() == 'aarch64'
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
  c_args: sim_args,
  include_directories: sim_includes,
  dependencies: sim_dependencies,
  link_whole: kernel_builds,
  gnu_symbol_visibility: 'hidden',
)
sim_dep = declare_dependency(
  link_with: sim_library,
  compile_args: sim_args,
  include_directories: sim_includes,
  dependencies: sim_dependencies,
)
