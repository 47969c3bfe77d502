"""Read a model's folder, refuse it if it is not supported, and write it again."""
