"""Runs a book's code in child processes, and remembers each result by what it was made from."""
