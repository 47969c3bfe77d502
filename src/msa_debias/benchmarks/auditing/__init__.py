"""What the audits share: the copies of a text, a model's number for each, and their statistics."""
