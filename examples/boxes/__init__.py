"""Chapter 2: four numbers, and the ways to write and misread them."""
