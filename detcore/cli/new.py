"""`detcore new`: write an editable copy of the handbook."""

import argparse
import sys
from pathlib import Path

from detcore.book import packaged_book
from detcore.press.copying import copy_book


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")


def run(arguments: argparse.Namespace) -> int:
    copy_book(packaged_book(), arguments.folder)
    print(
        f"Wrote the handbook to {arguments.folder}. In that folder, `detcore serve` previews it, "
        "and docs/contributing/index.md says how to edit it.",
        file=sys.stderr,
    )
    return 0
