if not has_cpp
  subdir_done()
endif

cpp = meson.get_compiler('cpp')
navmesh_peers = [
  cpp.find_library('Detour', has_headers: 'recastnavigation/DetourNavMesh.h', required: false),
  cpp.find_library('gmp', has_headers: 'CGAL/version.h', required: false),
]
if navmesh_peers[0].found() and navmesh_peers[1].found()
  executable(
    'bench_navmesh',
    ['navmesh.c', 'cgal_edits.cpp', 'detour_paths.cpp'],
    cpp_args: '-DNDEBUG',
    override_options: 'cpp_std=c++17',
    dependencies: [engine_dep, navmesh_peers],
    build_by_default: false,
  )
endif
