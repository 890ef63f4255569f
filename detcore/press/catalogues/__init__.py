"""Gettext catalogues: finding the English in code, and holding each language's words to it."""
