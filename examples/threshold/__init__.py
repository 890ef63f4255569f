"""Chapter 8: what the minimum score trades."""
