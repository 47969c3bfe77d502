"""Every bootstrap, permutation test and formula for an interval."""
