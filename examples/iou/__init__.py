"""Chapter 3: one number for how well two boxes agree."""
