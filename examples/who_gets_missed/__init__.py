"""Chapter 10: which objects a real detector misses, and what that does to a count."""
