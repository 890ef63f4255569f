"""`detcore evaluate`: how good a detector is, where it fails, and which threshold to use."""

import argparse
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from detcore import formats, report
from detcore.cli import judging
from detcore.evaluation import Evaluation, Goals
from detcore.formats.files import refusal
from detcore.own_files import Recogniser, check_replaceable
from detcore.report.recognition import is_our_class_table, is_our_page, is_our_sweep
from detcore.report.spreadsheet import CSV_ENCODING
from detcore.wording import t


class _Output(NamedTuple):
    path: Path
    text: Callable[[Evaluation], str]
    encoding: str
    is_ours: Recogniser


def add_arguments(parser: argparse.ArgumentParser) -> None:
    judging.add_truth(parser)
    parser.add_argument("detections", type=Path, metavar="DETECTIONS", help="the same, with scores")
    judging.add_options(parser)
    judging.add_outputs(
        parser, ("--csv", "a row for each class"), ("--sweep-csv", "a row for each threshold")
    )
    _add_goals(parser.add_argument_group("threshold advice"))


def _add_goals(group: argparse._ArgumentGroup) -> None:
    for flag, default, letter, what in (
        ("--precision", Goals.precision, "P", "advise the most recall at this precision"),
        ("--recall", Goals.recall, "R", "advise the most precision at this recall"),
        ("--miss-cost", Goals.miss_cost, "C", "the price of a missed object"),
        ("--false-alarm-cost", Goals.false_alarm_cost, "C", "the price of a false alarm"),
    ):
        text = f"{what} (default: {default:g})"
        group.add_argument(flag, type=float, default=default, metavar=letter, help=text)


def run(arguments: argparse.Namespace) -> int:
    outputs = _outputs(arguments)
    _check_outputs(outputs)
    evaluation = _evaluate(arguments)
    contents = [output.text(evaluation).encode(output.encoding, "replace") for output in outputs]
    for output, content in zip(outputs, contents, strict=True):
        judging.write(output.path, content, output.is_ours)
    if arguments.json:
        print(json.dumps(report.as_data(evaluation), indent=2, allow_nan=False))
    else:
        print(report.as_text(evaluation))
    return 0


def _evaluate(arguments: argparse.Namespace) -> Evaluation:
    goals = Goals(
        arguments.precision, arguments.recall, arguments.miss_cost, arguments.false_alarm_cost
    )
    options = judging.keywords(arguments)
    return formats.evaluate(arguments.truth, arguments.detections, goals=goals, **options)


def _outputs(arguments: argparse.Namespace) -> list[_Output]:
    def page(evaluation: Evaluation) -> str:
        urls = judging.picture_urls(evaluation.truth, report.pictures_shown(evaluation), arguments)
        return report.html_page(evaluation, picture_url=urls.get)

    outputs = (
        _Output(arguments.report, page, "utf-8", is_our_page),
        _Output(arguments.csv, report.as_csv, CSV_ENCODING, is_our_class_table),
        _Output(arguments.sweep_csv, report.sweep_csv, CSV_ENCODING, is_our_sweep),
    )
    return [output for output in outputs if output.path]


def _check_outputs(outputs: list[_Output]) -> None:
    """Before any work is done, so that a refusal costs no time and leaves no other file."""
    places = [os.path.normcase(os.path.realpath(output.path)) for output in outputs]
    for output, place in zip(outputs, places, strict=True):
        check_replaceable(output.path, output.is_ours)
        if places.count(place) > 1:
            raise refusal(output.path, t("two outputs have this name. Give each its own."))
