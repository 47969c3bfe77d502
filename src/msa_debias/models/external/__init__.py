"""Scorers whose calls may cost money: what they share, and those that ask a server."""
