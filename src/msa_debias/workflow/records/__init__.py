"""What each output was made from, which decides what runs again and gives the provenance."""
