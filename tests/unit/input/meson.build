foreach name : ['json_fields', 'ldtk', 'levels', 'maps', 'query_files', 'raster', 'texts', 'tiled', 'xml']
  test(
    name,
    executable('test_' + name, name + '.c', include_directories: test_includes, dependencies: [engine_dep, cmocka]),
    suite: 'input',
    timeout: 600,
  )
endforeach
