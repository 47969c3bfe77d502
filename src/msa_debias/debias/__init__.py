"""What debiasing methods share. `method` is their seam, and `methods` holds the built-in ones."""
