"""The crowd and field benchmarks, run by tests/bench/run."""
