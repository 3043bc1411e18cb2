forge = executable('forge', 'forge.c', dependencies: engine_dep)
python_with_schema = import('python').find_installation('python3', modules: ['jsonschema'], required: false)
if not python_with_schema.found()
  python_with_schema = import('python').find_installation(modules: ['jsonschema'])
endif

foreach name : ['accidents', 'command_line', 'examples', 'recordings', 'scenario_files', 'schema']
  test(name, python_with_schema, args: [files(name + '.py'), program, forge], suite: 'e2e', timeout: 900)
endforeach
