forge = executable('forge', 'forge.c', dependencies: engine_dep)
report = executable('report', 'report.c', dependencies: engine_dep)

# The system's Python comes first, since that is where a package manager puts jsonschema.
python_with_schema = find_program('/usr/bin/python3', 'python3')

foreach name : ['accidents', 'command_line', 'examples', 'fighting', 'ground', 'levels', 'path_commands', 'recordings', 'scenario_files', 'schema']
  test(
    name,
    python_with_schema,
    args: [files(name + '.py'), program, forge, report],
    suite: 'e2e',
    priority: priorities.get(name, 0),
    timeout: 900,
  )
endforeach

if has_viewer
  # The stand-ins are linked ahead of the library, so they take the place of its window and pictures.
  without_viewer = executable(
    'without_viewer',
    ['../../engine/main.c', '../../engine/view/without_viewer.c'],
    dependencies: engine_dep,
  )
  test(
    'window',
    python_with_schema,
    args: [files('window.py'), program, forge, report],
    env: {'THRONG_WITHOUT_VIEWER': without_viewer.full_path()},
    depends: without_viewer,
    suite: 'e2e',
    timeout: 900,
  )
endif
