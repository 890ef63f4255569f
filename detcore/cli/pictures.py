"""What `detect` and `census` share: their options, their progress and their messages."""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from detcore.census import COULD_NOT_BE_READ, Result, find_pictures
from detcore.detectors.tiles import MOST_TILES, check_tiles
from detcore.figures import class_name
from detcore.figures.terminal import plain
from detcore.formats import ClassFilter, parse_only, parse_renames
from detcore.formats.files import quoted
from detcore.inference import card_for, load_detector
from detcore.inference.batch import detect_each
from detcore.inference.phrases import finding, in_english
from detcore.wording import InputError, later, own_languages, t

_PICTURES = later(" pictures")
_SECONDS_BETWEEN_LOG_LINES = 5  # where there is no terminal to draw a bar on


def add_picture_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", type=Path, help="pictures, or folders of them")
    add(
        "--model",
        default="detr",
        help="detr (the default), owl-vit, photo, street[-yolo|-rcnn], a card, or FILE.onnx",
    )
    add("--min-score", metavar="S", type=float, help="keep scores from S up (default: the card's)")
    add(
        "--tiles",
        metavar="N",
        type=int,
        default=1,
        help=f"also look at N × N overlapping tiles, for small objects (at most {MOST_TILES})",
    )
    for flag, form, what in (
        ("--find", "PHRASE", "what owl-vit looks for, in a few English words; repeat it for more"),
        ("--only", "CLASS,...", "report only these classes, by their old or new names"),
        ("--rename", "OLD=NEW", "rename a class; car,bus,truck=vehicle merges"),
    ):
        add(flag, action="append", default=[], metavar=form, help=what)
    add("--draw", metavar="DIR", type=Path, help="save copies with the boxes drawn on")
    add("--lang", choices=own_languages(), default="en", help="the language of tables and messages")


class Job:
    """The checked options, the pictures and the detector. Cheap checks come before the model."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.tiles: int = arguments.tiles
        self.card = finding(card_for(arguments.model), arguments.find)
        self.only, self.rename = parse_only(arguments.only), parse_renames(arguments.rename)
        self.classes = ClassFilter.checked(self.card.classes, self.rename, only=self.only)
        given: float | None = arguments.min_score
        self.min_score = self.card.selection.min_score if given is None else given
        if not 0 <= self.min_score <= 1:
            raise InputError(
                t("--min-score is {given}. Give a score from 0 to 1: 30% is 0.3.", given=given)
            )
        check_tiles(self.tiles)
        self.inventory = find_pictures(arguments.paths)
        self._draw_in: Path | None = arguments.draw
        if self._draw_in:
            self._draw_in.mkdir(parents=True, exist_ok=True)
        self._detector = load_detector(self.card)
        self.unreadable = 0

    def results(self) -> Iterator[Result]:
        """Each picture's result, with progress and problems told on standard error."""
        self._tell_what_is_passed_over()
        sources = self.inventory.sources
        results = detect_each(
            self._detector,
            sources,
            min_score=self.min_score,
            tiles=self.tiles,
            classes=self.classes,
            draw_in=self._draw_in,
        )
        bar = tqdm(total=len(sources), unit=t(_PICTURES), disable=None, leave=False)
        logged_at = time.monotonic()
        with closing(results), bar:
            for done, result in enumerate(results, start=1):
                if result.detections is None:
                    self.unreadable += 1
                    self.tell(f"{result.source.path}: {t(COULD_NOT_BE_READ)}: {result.problem}")
                bar.update()
                if bar.disable and time.monotonic() - logged_at > _SECONDS_BETWEEN_LOG_LINES:
                    self.tell(f"{done:,}/{len(sources):,}{t(_PICTURES)}")
                    logged_at = time.monotonic()
                yield result

    def _tell_what_is_passed_over(self) -> None:
        for why, files in (
            (t("Passed over as hidden, or not pictures"), self.inventory.passed_over),
            (t("Passed over as videos"), self.inventory.videos),
            (t("Passed over as drawn by detcore"), self.inventory.drawings),
        ):
            if files:
                examples = ", ".join(Path(file).name for file in files[:3])
                self.tell(f"{why}: {len(files):,} ({examples}{', …' * (len(files) > 3)})")

    def known_classes(self) -> str:
        names = ", ".join(map(class_name, self.classes.class_names))
        if self.only:
            return t(
                "{name} reports only the classes that you chose: {names}",
                name=self.card.name,
                names=names,
            )
        if self.card.prompt:
            return t(
                "{name} looks for these phrases, and for nothing else: {phrases}",
                name=self.card.name,
                phrases=", ".join(map(_as_read, self.card.classes)),
            )
        return t(
            "{name} knows these classes, and can report on no others: {names}",
            name=self.card.name,
            names=names,
        )

    def tell(self, message: str) -> None:
        with tqdm.external_write_mode(sys.stderr):
            print(plain(message), file=sys.stderr)


def _as_read(phrase: str) -> str:
    english = in_english(phrase)
    return quoted(phrase) if english == phrase else f"{quoted(phrase)} ({english})"


def write(text: str) -> None:
    """Results go out at once and in one piece, so that Ctrl-C leaves nothing half said."""
    if sys.stdout.isatty():
        with tqdm.external_write_mode():
            print(text, end="", flush=True)
    else:
        print(text, end="", flush=True)


class JsonRows:
    """The items of a JSON list, written as they come, one on each line."""

    def __init__(self) -> None:
        self._separator = "\n"

    def add(self, *items: object) -> None:
        if items:
            lines = ",\n".join(f"  {json.dumps(item, ensure_ascii=False)}" for item in items)
            text, self._separator = self._separator + lines, ",\n"
            write(text)
