"""What the methods that train weights share."""
