"""One module a method. The planner imports them all, so torch is imported only within `fit`."""
