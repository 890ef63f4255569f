"""The home page: a detector at work."""
