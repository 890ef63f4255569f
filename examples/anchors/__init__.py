"""Chapter 4: the fixed boxes that a detector starts from, and how it corrects them."""
