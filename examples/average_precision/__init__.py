"""Chapter 9: every threshold in one number."""
