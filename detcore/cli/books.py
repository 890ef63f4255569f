"""Which book a command acts on, and how much of it is run."""

import argparse
import os
import sys

from detcore.book import LARGE_MODELS_VARIABLE, Book, nearest_book, packaged_book
from detcore.wording import InputError


def add_large_models(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--large-models",
        action="store_true",
        help="also check the slow recordings, and give DETR to the labs; downloads about 1 GB",
    )


def chosen_book(*, to_change: bool = False, large_models: bool = False) -> Book:
    """The one in this folder. Failing that the packaged handbook, which is never changed."""
    os.environ[LARGE_MODELS_VARIABLE] = "1" if large_models else ""
    if book := nearest_book():
        return book
    if to_change:
        raise InputError("This folder has no mkdocs.yml. Make a book with `detcore new DIR`.")
    print("This folder has no mkdocs.yml, so the packaged handbook is used.", file=sys.stderr)
    return packaged_book()
