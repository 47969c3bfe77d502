"""From a config to rows, jobs and paths. The rules ask a `Plan`, and it imports no torch."""
