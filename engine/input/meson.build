input_sources = files('error.c', 'json.c', 'json_field.c', 'text.c', 'words.c')
input_dependencies = [dependency('jansson')]
