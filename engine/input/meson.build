engine_sources += files('error.c', 'json.c', 'json_field.c', 'text.c', 'words.c', 'xml.c')
engine_dependencies += [dependency('jansson'), dependency('expat'), dependency('iconv')]
