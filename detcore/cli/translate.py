"""`detcore translate`: make the book's catalogues list the English that its code now holds."""

import argparse
import sys

from detcore.cli.books import chosen_book
from detcore.press.catalogues.needs import catalogue_survey
from detcore.press.faults import count_of, report
from detcore.press.pages.manuscript import read_manuscript
from detcore.press.running import read_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--engine",
        action="store_true",
        help="also start a catalogue of detcore's own words, in each language that it lacks",
    )


def run(arguments: argparse.Namespace) -> int:
    settings = read_settings(chosen_book(to_change=True))
    survey, faults = catalogue_survey(read_manuscript(settings))
    if not faults:
        waiting, faults = survey.update(settings.book, engine=arguments.engine)
    if faults:
        print(f"{report(faults)}\n\nNo catalogue was changed.", file=sys.stderr)
        return 1
    for path, count in waiting.items():
        state = f"{count_of(count, 'message')} to translate" if count else "complete"
        print(f"{path.relative_to(settings.book.root).as_posix()}: {state}")
    if not waiting:
        print(
            "This book needs no catalogue: it is in English alone, or its code has no words.",
            file=sys.stderr,
        )
    return 0
