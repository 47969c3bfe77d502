"""Tables, figures, pages and cards. It imports no torch."""
