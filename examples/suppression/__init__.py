"""Chapter 6: from a detector's raw candidates to a few boxes."""
