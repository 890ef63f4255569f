"""`detcore evaluate`: how good a detector is, where it fails, and which threshold to use."""

import argparse
import base64
import io
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from detcore import formats, report
from detcore.evaluation import PROTOCOLS, Evaluation, Goals
from detcore.formats.files import refusal, shown
from detcore.own_files import Recogniser, check_replaceable, replace_file
from detcore.report.recognition import is_our_class_table, is_our_page, is_our_sweep
from detcore.report.spreadsheet import CSV_ENCODING
from detcore.wording import InputError, own_languages, t

_LONGEST_SIDE = 960


class _Output(NamedTuple):
    path: Path
    text: Callable[[Evaluation], str]
    encoding: str
    is_ours: Recogniser


def add_arguments(parser: argparse.ArgumentParser) -> None:
    forms = "COCO JSON, CSV, VOC or CVAT XML, YOLO"
    parser.add_argument("truth", type=Path, metavar="TRUTH", help=f"a file or folder: {forms}")
    parser.add_argument("detections", type=Path, metavar="DETECTIONS", help="the same, with scores")
    _add_rules(parser.add_argument_group("rules"))
    _add_outputs(parser.add_argument_group("output"))
    _add_goals(parser.add_argument_group("threshold advice"))
    _add_classes(parser.add_argument_group("classes"))
    _add_reading(parser.add_argument_group("reading"))


def _add_rules(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--protocol", choices=PROTOCOLS, default="coco", help="default: coco")
    group.add_argument(
        "--match-iou",
        type=float,
        default=0.5,
        metavar="T",
        help="the overlap that counts as a match (default: 0.5); COCO's 12 figures keep their own",
    )
    group.add_argument(
        "--min-score",
        type=float,
        metavar="S",
        help="the threshold for counts and mistakes, from 0 to 1 (default: the best F1)",
    )


def _add_outputs(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--json", action="store_true", help="print JSON instead of tables")
    group.add_argument("--lang", choices=own_languages(), default="en", help="default: en")
    for flag, what in (
        ("--report", "one self-contained HTML page"),
        ("--csv", "a row for each class"),
        ("--sweep-csv", "a row for each threshold"),
    ):
        group.add_argument(flag, type=Path, metavar="FILE", help=f"write {what}")


def _add_goals(group: argparse._ArgumentGroup) -> None:
    for flag, default, letter, what in (
        ("--precision", Goals.precision, "P", "advise the most recall at this precision"),
        ("--recall", Goals.recall, "R", "advise the most precision at this recall"),
        ("--miss-cost", Goals.miss_cost, "C", "the price of a missed object"),
        ("--false-alarm-cost", Goals.false_alarm_cost, "C", "the price of a false alarm"),
    ):
        text = f"{what} (default: {default:g})"
        group.add_argument(flag, type=float, default=default, metavar=letter, help=text)


def _add_classes(group: argparse._ArgumentGroup) -> None:
    for flag, form, what in (
        ("--rename", "OLD=NEW", "rename on both sides; van,pickup=car merges"),
        ("--ignore", "CLASS", "set these classes aside on both sides"),
    ):
        group.add_argument(flag, action="append", default=[], metavar=form, help=what)
    for flag, what in (
        ("--names", "the labels' class list: data.yaml, .names, classes.txt"),
        ("--detection-names", "the detector's class list, or the COCO file its ids belong to"),
    ):
        group.add_argument(flag, type=Path, metavar="FILE", help=what)
    group.add_argument(
        "--class-offset", type=int, metavar="N", help="add N to the detections' class numbers"
    )


def _add_reading(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--images", type=Path, metavar="DIR", help="the pictures: for their sizes, and to draw on"
    )
    group.add_argument("--split", metavar="NAME", help="which part of a data.yaml (default: val)")
    group.add_argument(
        "--skip-unknown-pictures",
        action="store_true",
        help="set aside detections on pictures that the labels lack",
    )
    for flag, what in (
        ("--count-crowds", "treat objects marked as crowds as ordinary objects"),
        ("--as-written", "accept boxes that would fit the labels better if read another way"),
    ):
        group.add_argument(flag, action="store_true", help=what)
    group.add_argument(
        "--encoding", default="utf-8", metavar="E", help="of the text files (default: utf-8)"
    )
    group.add_argument("--detection-encoding", metavar="E", help="where the detections' differs")


def run(arguments: argparse.Namespace) -> int:
    outputs = _outputs(arguments)
    _check_outputs(outputs)
    evaluation = _evaluate(arguments)
    contents = [output.text(evaluation).encode(output.encoding, "replace") for output in outputs]
    for output, content in zip(outputs, contents, strict=True):
        replace_file(output.path, content, output.is_ours)
        _tell(t("Wrote {path}", path=shown(output.path)))
    if arguments.json:
        print(json.dumps(report.as_data(evaluation), indent=2, allow_nan=False))
    else:
        print(report.as_text(evaluation))
    return 0


def _evaluate(arguments: argparse.Namespace) -> Evaluation:
    return formats.evaluate(
        arguments.truth,
        arguments.detections,
        protocol=arguments.protocol,
        match_iou=arguments.match_iou,
        min_score=arguments.min_score,
        goals=Goals(
            arguments.precision, arguments.recall, arguments.miss_cost, arguments.false_alarm_cost
        ),
        images=arguments.images,
        names=arguments.names,
        split=arguments.split,
        encoding=arguments.encoding,
        detection_names=arguments.detection_names,
        detection_encoding=arguments.detection_encoding,
        class_offset=arguments.class_offset,
        skip_unknown_pictures=arguments.skip_unknown_pictures,
        count_crowds=arguments.count_crowds,
        as_written=arguments.as_written,
        rename=formats.parse_renames(arguments.rename),
        ignore=formats.parse_names(arguments.ignore),
    )


def _outputs(arguments: argparse.Namespace) -> list[_Output]:
    def page(evaluation: Evaluation) -> str:
        return report.html_page(evaluation, picture_url=_picture_urls(evaluation, arguments).get)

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


def _tell(message: str) -> None:
    print(message, file=sys.stderr)


def _picture_urls(evaluation: Evaluation, arguments: argparse.Namespace) -> dict[str, str]:
    """The worst pictures, shrunk and without their metadata, to go inside the page."""
    from PIL import Image

    from detcore.pixels import read_picture

    wanted = report.pictures_shown(evaluation)
    names = evaluation.truth.pictures.names
    files = formats.find_pictures(names, arguments.truth, arguments.images)
    urls = {}
    for name in filter(files.__contains__, wanted):
        try:
            picture = Image.fromarray(read_picture(files[name]))
        except InputError as error:
            _tell(str(error))
            continue
        picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        picture.save(jpeg := io.BytesIO(), "JPEG", quality=80)
        urls[name] = f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode('ascii')}"
    lacks_sizes = evaluation.truth.in_pixels and evaluation.truth.pictures.sizes is None
    if len(urls) < len(wanted) or (wanted and lacks_sizes):
        hint = t(
            "Some of the worst pictures are listed, not drawn. Give their folder with --images."
        )
        _tell(hint)
    return urls
