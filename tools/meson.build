install_data(
  'completion.bash',
  rename: 'throng',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)

if meson.can_run_host_binaries()
  custom_target(
    output: 'throng.1',
    command: [find_program('man_page.py'), program, get_option('prefix') / get_option('datadir')],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
