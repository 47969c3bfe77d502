"""What `debias`, `measure` and `compare` do. They keep in files what the workflow would."""
