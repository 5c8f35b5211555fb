"""Benchmarks. Each prints its figures beside its peer, measured in the same run."""
