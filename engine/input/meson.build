engine_sources += files('error.c', 'json.c', 'json_field.c', 'text.c', 'words.c')
engine_dependencies += dependency('jansson')
