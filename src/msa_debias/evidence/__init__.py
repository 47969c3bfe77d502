"""Whether a change is real: further benchmarks, intervals, controls and a verdict."""
