forge = executable('forge', 'forge.c', dependencies: engine_dep)

# The system's Python comes first, since that is where a package manager puts jsonschema.
python_with_schema = find_program('/usr/bin/python3', 'python3')

foreach name : ['accidents', 'command_line', 'examples', 'path_commands', 'recordings', 'scenario_files', 'schema']
  test(name, python_with_schema, args: [files(name + '.py'), program, forge], suite: 'e2e', timeout: 900)
endforeach
