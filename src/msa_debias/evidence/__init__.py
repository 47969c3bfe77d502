"""Whether a change is real: intervals, verdicts and goals, from stored per-example scores."""
