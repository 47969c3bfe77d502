"""What the methods that fit an eraser share."""
