"""All that is read from a corpus, and the word lists, term classes and frames that select it."""
