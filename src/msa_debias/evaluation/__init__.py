"""Turn benchmarks' rows into intervals, and those into a verdict, without importing torch."""
