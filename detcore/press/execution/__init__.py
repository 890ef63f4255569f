"""markdown-exec runs a book's code in child processes, and results are kept by their inputs."""
