"""Chapter 13: two stages."""
