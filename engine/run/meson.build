engine_sources += files(
  'check.c',
  'compare_worlds.c',
  'describe_file.c',
  'diff.c',
  'expectations.c',
  'progress.c',
  'quality.c',
  'replay.c',
  'run.c',
  'stress.c',
  'summary.c',
  'trace.c',
)
