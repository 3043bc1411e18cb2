sim_sources += files(
  'arrival.c',
  'assignments.c',
  'eviction.c',
  'formations.c',
  'joining.c',
  'phases.c',
  'planning.c',
  'replanning.c',
  'requests.c',
  'stages.c',
  'stuck.c',
  'survey.c',
)
