"""`numbers.lock`, and how the book now differs from it."""
