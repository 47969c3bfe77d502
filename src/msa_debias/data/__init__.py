"""What is read: pinned downloads, corpora, word lists, term classes, templates and triplets."""
