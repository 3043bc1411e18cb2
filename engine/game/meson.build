engine_sources += files(
  'cues.c',
  'describe.c',
  'game.c',
  'history.c',
  'keyframes.c',
  'open.c',
  'roster.c',
  'writing.c',
)
