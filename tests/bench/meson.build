# The benchmarks are built on request. Each is left out where its peers are not installed.
has_cpp = add_languages('cpp', required: false, native: false)

subdir('navmesh')
subdir('crowd')
