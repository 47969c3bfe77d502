"""Remove several social biases at once from language models, and measure what that did."""

from msa_debias.core.project import refuse_copied_rules

refuse_copied_rules()
