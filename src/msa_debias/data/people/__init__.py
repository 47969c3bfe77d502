"""Names and identity words, and the places in a text where they stand."""
