"""Read and prepare the inputs: downloads, corpora, word lists, templates and triplets.

Four types describe groups of people. They come from different files and answer different questions:

- `attributes.wordlists.Attribute` says which words to find in a corpus. Its words are in lower
  case, in any number, and come with the target words that should be independent of them.
- `counterfactuals.classes.TermClass` says which terms to write into training sentences. Its terms
  are singular and keep their capitals. It is stored with the sampled sentences.
- `triplets.lexicon.SwapClass` says which terms to swap into a benchmark's examples. It comes from a
  file that training never reads, so that a change to the training terms cannot change the test.
- `people.groups.Roster` says which names or identity words an audit compares.

A *triplet* is a StereoSet example: a context with a blank, and three words that can fill it.

Code that needs only the group of each word takes a `text.words.Grouping`.
"""
