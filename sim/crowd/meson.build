sim_sources += files('crowd.c', 'flood.c', 'handling.c', 'heaps.c', 'landing.c', 'layout.c', 'levels.c', 'placing.c', 'slots.c', 'saving.c', 'sorting.c', 'step.c', 'strips.c', 'swerving.c', 'traffic.c', 'walls.c', 'way.c')
sim_kernels += files('contact_kernel.c', 'gather_kernel.c', 'move_kernel.c', 'steer_kernel.c')
