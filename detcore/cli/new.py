"""`detcore new`: write an editable copy of the handbook, or a blank book."""

import argparse
import sys
from pathlib import Path

from detcore.book import packaged_book
from detcore.press.copying import copy_book, write_blank_book


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument("--blank", action="store_true", help="a small book for any subject")


def run(arguments: argparse.Namespace) -> int:
    if arguments.blank:
        write_blank_book(arguments.folder)
        what, guide = "a blank book", "README.md"
    else:
        copy_book(packaged_book(), arguments.folder)
        what, guide = "the handbook", "docs/contributing/index.md"
    print(
        f"Wrote {what} to {arguments.folder}. In that folder, `detcore serve` previews it, "
        f"and {guide} says how to edit it.",
        file=sys.stderr,
    )
    return 0
