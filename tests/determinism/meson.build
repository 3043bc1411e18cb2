# Needs only the library, so that it builds with every compiler and for every target.
if import('fs').exists('golden.c')
  golden = executable('golden', 'golden.c', dependencies: sim_dep)
  test('golden', golden, args: ['auto', '2'], suite: 'determinism', timeout: 600)
endif
