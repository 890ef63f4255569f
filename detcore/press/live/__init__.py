"""Runs the book's examples, exercises and labs: the same code at build time and in the browser."""
