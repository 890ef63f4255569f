"""A book engine for MkDocs, in which every printed number comes from code that readers can run."""
