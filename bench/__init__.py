"""Benchmarks. Each checks its answers, and runs its peer in the same process or the same way."""
