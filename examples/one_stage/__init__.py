"""Chapter 14: one stage, no anchors."""
