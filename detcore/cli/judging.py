"""What `evaluate` and `compare` share: their options, and the pictures in their reports."""

import argparse
import base64
import io
import sys
from pathlib import Path
from typing import Any

from detcore import formats
from detcore.evaluation import PROTOCOLS, Truth
from detcore.formats.files import shown
from detcore.own_files import Recogniser, replace_file
from detcore.wording import InputError, own_languages, t

_LONGEST_SIDE = 960


def add_truth(parser: argparse.ArgumentParser) -> None:
    forms = "COCO JSON, CSV, VOC or CVAT XML, YOLO, LabelMe, Label Studio"
    parser.add_argument("truth", type=Path, metavar="TRUTH", help=f"a file or folder: {forms}")


def add_options(parser: argparse.ArgumentParser) -> dict[str, argparse.Action]:
    """The options that are keywords of `detcore.evaluate`, by those keywords."""
    groups = [parser.add_argument_group(title) for title in ("rules", "classes", "reading")]
    for add, group in zip((_add_rules, _add_classes, _add_reading), groups, strict=True):
        add(group)
    options = {option.dest: option for group in groups for option in group._group_actions}
    parser.set_defaults(keywords=list(options))
    return options


def keywords(arguments: argparse.Namespace) -> dict[str, Any]:
    """What was given for the options of `add_options`."""
    return {name: getattr(arguments, name) for name in arguments.keywords} | {
        "rename": formats.parse_renames(arguments.rename),
        "ignore": formats.parse_names(arguments.ignore),
    }


def add_outputs(parser: argparse.ArgumentParser, *more_files: tuple[str, str]) -> None:
    """Each of `more_files` is a flag, and what it writes."""
    group = parser.add_argument_group("output")
    group.add_argument("--json", action="store_true", help="print JSON instead of tables")
    group.add_argument("--lang", choices=own_languages(), default="en", help="default: en")
    for flag, what in (("--report", "one self-contained HTML page"), *more_files):
        group.add_argument(flag, type=Path, metavar="FILE", help=f"write {what}")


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
    group.add_argument(
        "--split",
        metavar="NAME",
        help="the part of the labels to read, from a data.yaml or a folder: train, val or test",
    )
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


def write(path: Path, content: bytes, is_ours: Recogniser) -> None:
    replace_file(path, content, is_ours)
    _tell(t("Wrote {path}", path=shown(path)))


def picture_urls(truth: Truth, wanted: list[str], arguments: argparse.Namespace) -> dict[str, str]:
    """The wanted pictures, shrunk and without their metadata, to go inside the page."""
    from PIL import Image

    from detcore.pixels import read_picture

    files = formats.find_pictures(truth.pictures.names, arguments.truth, arguments.images)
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
    lacks_sizes = truth.in_pixels and truth.pictures.sizes is None
    if len(urls) < len(wanted) or (wanted and lacks_sizes):
        _tell(t("Some of the report's pictures are not drawn. Give their folder with --images."))
    return urls


def _tell(message: str) -> None:
    print(message, file=sys.stderr)
