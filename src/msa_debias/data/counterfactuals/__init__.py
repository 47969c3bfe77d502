"""Classes of interchangeable terms, and the sentences that exchange them."""
