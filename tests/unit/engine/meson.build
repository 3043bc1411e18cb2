foreach name : ['command_bytes', 'games', 'numbers']
  test(
    name,
    executable(
      'test_' + name,
      [name + '.c', '../../support/dice.c'],
      include_directories: test_includes,
      dependencies: [engine_dep, cmocka],
    ),
    suite: 'engine',
    timeout: 600,
  )
endforeach
