"""Chapter 11: how the street detector was trained. The real recipe is in models/training."""
