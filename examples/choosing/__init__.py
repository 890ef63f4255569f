"""Chapter 17: choosing and shipping a detector."""
