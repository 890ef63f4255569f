"""Chapter 5: what happens between the picture and the candidates, and what it costs."""
