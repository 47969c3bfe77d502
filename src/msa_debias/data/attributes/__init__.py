"""Protected attributes: their word lists, and the sentences that mention their words."""
