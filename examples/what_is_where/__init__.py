"""Chapter 1: what a detector answers, and one frame from start to end."""
