sim_sources += files(
  'agent.c',
  'borrowing.c',
  'chasing.c',
  'company.c',
  'engaging.c',
  'escorting.c',
  'gathering.c',
  'guide.c',
  'idling.c',
  'routes.c',
  'targets.c',
  'travelling.c',
)
