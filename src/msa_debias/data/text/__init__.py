"""Read, sample and rewrite text."""
