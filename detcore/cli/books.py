"""Which book a command acts on."""

import sys

from detcore.book import Book, nearest_book, packaged_book
from detcore.wording import InputError


def chosen_book(*, to_change: bool = False) -> Book:
    """The one in this folder. Failing that the packaged handbook, which is never changed."""
    if book := nearest_book():
        return book
    if to_change:
        raise InputError("This folder has no mkdocs.yml. Make a book with `detcore new DIR`.")
    print("This folder has no mkdocs.yml, so the packaged handbook is used.", file=sys.stderr)
    return packaged_book()
