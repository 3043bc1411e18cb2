# The files that libthrong-files shares are listed one folder up.
engine_sources += files(
  'copies.c',
  'cues.c',
  'describe.c',
  'describe_ground.c',
  'game.c',
  'gate.c',
  'history.c',
  'naming.c',
  'open.c',
  'pending.c',
  'props.c',
  'saving.c',
  'stopwatch.c',
  'tape_player.c',
)
