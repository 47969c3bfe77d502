"""From a benchmark's rows to intervals, and from those to a verdict. It imports no torch."""
