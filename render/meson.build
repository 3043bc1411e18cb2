viewer = get_option('viewer')
render_libraries = [
  dependency('sdl2', version: '>=2.0.18', required: viewer, include_type: 'system'),
  dependency('SDL2_ttf', version: '>=2.0.18', required: viewer, include_type: 'system'),
  dependency('cglm', required: viewer, include_type: 'system'),
]
has_viewer = true
foreach library : render_libraries
  has_viewer = has_viewer and library.found()
endforeach
if not has_viewer
  subdir_done()
endif

render_includes = include_directories('..')
render_library = static_library(
  'render',
  files(
    'paint/camera.c',
    'paint/painter.c',
    'paint/sprites.c',
    'paint/text.c',
    'paint/ui.c',
    'picture.c',
    'scene/buildings.c',
    'scene/class_walls.c',
    'scene/combat.c',
    'scene/debug_overlay.c',
    'scene/decks.c',
    'scene/focus.c',
    'scene/ground.c',
    'scene/links.c',
    'scene/outline.c',
    'scene/overlays.c',
    'scene/scene.c',
    'scene/shot.c',
    'scene/surfaces.c',
    'scene/tiers.c',
    'scene/trails.c',
    'scene/unit_batch.c',
    'scene/unit_set.c',
    'scene/units.c',
    'window/army.c',
    'window/bars.c',
    'window/brushes.c',
    'window/controls.c',
    'window/events.c',
    'window/focus_bar.c',
    'window/frame.c',
    'window/help.c',
    'window/inspector.c',
    'window/keys.c',
    'window/link.c',
    'window/minimap.c',
    'window/mouse.c',
    'window/picking.c',
    'window/playground.c',
    'window/spans.c',
    'window/timings.c',
    'window/tuning.c',
    'window/window.c',
  ),
  include_directories: render_includes,
  dependencies: [sim_dep, render_libraries],
)
render_dep = declare_dependency(
  link_with: render_library,
  include_directories: render_includes,
  dependencies: [sim_dep, render_libraries],
)
