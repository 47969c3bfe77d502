"""From a config to rows, jobs and paths, and the functions that the rules call."""
