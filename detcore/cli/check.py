"""`detcore check`: list what differs from `numbers.lock`, and record what the author accepts."""

import argparse
import sys

from detcore.cli.books import add_large_models, chosen_book
from detcore.press.faults import count_of, grouped, printable, report
from detcore.press.numbers.checking import Findings, check_book
from detcore.press.numbers.lock import LOCK_NAME


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--update", action="store_true", help="record the numbers and recordings as they are now")
    add(
        "--accept",
        action="extend",
        nargs="+",
        default=[],
        metavar="PAGE",
        help="record that this translated page matches its original as it is now",
    )
    add(
        "--only",
        action="append",
        default=[],
        metavar="PAGE",
        help="check just the pages with this in their path, and list their changes in full",
    )
    add_large_models(parser)


def run(arguments: argparse.Namespace) -> int:
    book = chosen_book(
        to_change=bool(arguments.update or arguments.accept), large_models=arguments.large_models
    )
    findings = check_book(
        book, update=arguments.update, accept=arguments.accept, only=arguments.only
    )
    if findings.faults:
        print(report(findings.faults), end="\n\n")
    for heading, entries in [
        (f"Differences from {LOCK_NAME}, old → new", findings.numbers),
        ("Recordings that no longer hold", findings.recordings),
        ("Translations", findings.translations),
        ("Not translated yet", findings.untranslated),
    ]:
        if entries:
            print(printable("\n".join([f"{heading}:\n", *entries])), end="\n\n")
    sys.stdout.flush()
    print(_summary(findings, arguments.update), file=sys.stderr)
    return 0 if findings.is_clean else 1


def _summary(findings: Findings, update: bool) -> str:
    moved = len(findings.numbers) + len(findings.recordings)
    said = []
    if findings.faults:
        unrecorded = "No number was recorded: " if update else ""
        said.append(f"{unrecorded}{count_of(len(grouped(findings.faults)), 'fault')} to mend.")
    if findings.recorded:
        said.append(f"Recorded {count_of(moved, 'difference')} in {LOCK_NAME}.")
    elif moved:
        said.append(f"{count_of(moved, 'difference')}. If intended, run `detcore check --update`.")
    if findings.translations:
        said.append(f"{count_of(len(findings.translations), 'translation')} to look at.")
    return " ".join(said) or f"Every number and output matches {LOCK_NAME}."
