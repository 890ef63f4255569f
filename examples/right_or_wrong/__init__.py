"""Chapter 7: a verdict for every box."""
