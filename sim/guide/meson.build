sim_sources += files(
  'agent.c',
  'chasing.c',
  'gathering.c',
  'guide.c',
  'idling.c',
  'routes.c',
  'targets.c',
  'travelling.c',
)
