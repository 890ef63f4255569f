"""From Markdown files to checked pages: their parts, their numbers, and translations that agree."""
