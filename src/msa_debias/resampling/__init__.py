"""Bootstrap resamples, intervals for proportions and permutation tests."""
