if not has_viewer
  subdir_done()
endif

foreach name : ['clock', 'pixels', 'playing']
  test(
    name,
    executable('test_' + name, name + '.c', include_directories: test_includes, dependencies: [engine_dep, cmocka]),
    suite: 'render',
    timeout: 600,
  )
endforeach
