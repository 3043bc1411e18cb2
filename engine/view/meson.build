view_sources = files('clock.c')
view_dependencies = []
if has_viewer
  view_sources += files('conditions.c', 'drawing_options.c', 'names.c', 'pictures.c', 'view.c')
  view_dependencies += [render_dep, dependency('libpng')]
else
  view_sources += files('without_viewer.c')
endif
