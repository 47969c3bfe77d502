"""The parts of the method `pairing`."""
