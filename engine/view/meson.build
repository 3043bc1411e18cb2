view_sources = files('without_viewer.c')
view_dependencies = []
