"""What masked and causal language models share: scoring, generation and erasers."""
