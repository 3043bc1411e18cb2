executable('bench_march', 'march.c', dependencies: throng_dep, build_by_default: false)
