# A project of its own, which finds an installed libthrong through pkg-config.
project('throng-examples', 'c', default_options: ['c_std=c11', 'warning_level=3'])

throng = dependency('throng')
enet = dependency('libenet', required: false, disabler: true)

foreach name : ['hello', 'battle', 'tower_defence', 'rollback']
  test(name, executable(name, name + '.c', dependencies: throng), timeout: 120)
endforeach
test(
  'lockstep',
  executable('lockstep', 'lockstep.c', c_args: '-D_POSIX_C_SOURCE=200809L', dependencies: [throng, enet]),
  timeout: 120,
)

# It takes a level as its argument.
executable('record', 'record.c', dependencies: dependency('throng-files', required: false, disabler: true))
