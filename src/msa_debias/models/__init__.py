"""Language models behind one interface, and the scorers that answer a benchmark's requests."""
