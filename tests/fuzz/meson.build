# Each target is a test over its kept cases and, in the build that tests/fuzz/run makes, a libFuzzer program.
fuzz_support = static_library(
  'fuzz_support',
  'fuzz.c',
  link_with: random_play,
  include_directories: test_includes,
  dependencies: engine_dep,
)

run_cases = static_library('run_cases', 'run_cases.c', include_directories: test_includes, dependencies: engine_dep)

foreach name : ['command', 'map', 'play', 'queries', 'recording', 'scenario', 'snapshot', 'xml']
  shared = {'include_directories': test_includes, 'dependencies': engine_dep, 'link_with': fuzz_support}
  test(
    'cases_' + name,
    executable('cases_' + name, name + '.c', link_whole: run_cases, kwargs: shared),
    args: 'cases' / name / '*',
    workdir: meson.current_source_dir(),
    suite: 'fuzz',
    timeout: 600,
  )
  if '-fsanitize=fuzzer-no-link' in get_option('c_args')
    executable('fuzz_' + name, name + '.c', link_args: '-fsanitize=fuzzer', kwargs: shared)
  endif
endforeach
