foreach name : ['command_bytes', 'games', 'numbers']
  test(
    name,
    executable(
      'test_' + name,
      name + '.c',
      link_with: random_play,
      include_directories: test_includes,
      dependencies: [engine_dep, cmocka],
    ),
    suite: 'engine',
    timeout: 600,
  )
endforeach

failing_memory = '-Wl,--wrap=calloc,--wrap=realloc'
if wants_files and cc.has_link_argument(failing_memory)
  test(
    'files',
    executable(
      'test_files',
      'files.c',
      include_directories: test_includes,
      link_args: failing_memory,
      link_with: [files_library, random_play],
      dependencies: [engine_dep, cmocka],
    ),
    suite: 'engine',
    timeout: 600,
  )
endif
