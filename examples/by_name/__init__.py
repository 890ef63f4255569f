"""Chapter 16: finding things by name."""
