"""Remove several social biases at once from masked language models, and measure the effect."""

from msa_debias import aliases

aliases.install()
