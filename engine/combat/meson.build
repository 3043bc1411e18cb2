engine_sources += files('blows.c', 'combatants.c', 'stats.c')
