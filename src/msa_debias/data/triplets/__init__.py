"""StereoSet's examples: reading them, and rewriting them for other groups."""
