"""One module for each lab."""
