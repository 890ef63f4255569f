"""Chapter 15: DETR."""
