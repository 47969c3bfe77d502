"""Find people's names in texts, whoever the people are.

`segments` cuts a text into pieces that are tagged independently, and `network` tags them.
"""

from msa_debias.models.tagger.loading import load_tagger

__all__ = ["load_tagger"]
