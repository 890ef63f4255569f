"""Model cards: all that `detcore` knows about a detector, in one TOML file."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from detcore.book import models_book
from detcore.detectors.toml_files import Record, Text, as_record, read_table
from detcore.wording import InputError, t

CARD_FORMAT = 1

Fraction = Annotated[float, Meta(ge=0, le=1)]
Side = Annotated[int, Meta(ge=1, le=8192)]


class Weights(Record, frozen=True):
    """An ONNX file beside the card, or the importer that makes one from published weights."""

    file: str | None = None
    importer: Literal["objectron", "detr"] | None = None
    sha256: Annotated[str, Meta(pattern="^[0-9a-fA-F]{64}$")] | None = None

    def __post_init__(self) -> None:
        if (self.file is None) == (self.importer is None):
            raise ValueError("Expected either `file` or `importer`")
        if self.importer and not self.sha256:
            raise ValueError("Expected `sha256` with `importer`")


class Input(Record, frozen=True):
    """How a picture is given to the graph. Float pixels are (0…255 − `mean`) ÷ `std`."""

    name: str | None = None
    size: tuple[Side, Side] | None = None
    resize: Literal["graph", "stretch", "letterbox"] = "graph"
    layout: Literal["NHWC", "NCHW"] = "NHWC"
    type: Literal["uint8", "float32"] = "uint8"
    channels: Literal["RGB", "BGR"] = "RGB"
    mean: float | tuple[float, float, float] = 0
    std: float | tuple[float, float, float] | None = None

    def __post_init__(self) -> None:
        if self.resize != "graph" and self.size is None:
            raise ValueError(f'Expected `size = [width, height]` with `resize = "{self.resize}"`')
        if self.type == "float32" and not np.all(np.greater(self.std or 0, 0)):
            raise ValueError("Expected `std` above 0 with float32: 255 gives pixels from 0 to 1")
        if self.type == "uint8" and (self.mean != 0 or self.std is not None):
            raise ValueError('Expected `type = "float32"` with `mean` and `std`')


class Output(Record, frozen=True, kw_only=True):
    """Where the boxes and scores are. If both name one output, its first four columns are boxes."""

    boxes: str
    box_format: Literal["ssd", "xyxy", "yxyx", "xywh", "cxcywh"]
    box_units: Literal["fractions", "pixels"] = "fractions"
    scores: str
    activation: Literal["sigmoid", "softmax", "none"]
    skip_columns: frozenset[Annotated[int, Meta(ge=0)]] = frozenset()
    transposed: bool = False

    def __post_init__(self) -> None:
        if self.box_format == "ssd" and self.box_units == "pixels":
            raise ValueError("Expected no `box_units`, as SSD encodings are relative to anchors")


class Selection(Record, frozen=True):
    """The default way from candidates to detections."""

    min_score: Fraction = 0.3
    nms: bool = True
    iou_limit: Fraction = 0.5
    per_class: bool = True
    overlapping: tuple[tuple[str, ...], ...] = ()
    duplicate_weight: Annotated[float, Meta(ge=0, lt=1)] = 0


class Measurement(Record, frozen=True):
    """A figure measured on data that the build does not have."""

    what: Text
    value: float
    method: Text


class Card(Record, frozen=True, kw_only=True):
    """One detector. Its texts are in the language in force when it is read."""

    format: int
    path: Path
    name: str
    classes: Annotated[tuple[Annotated[str, Meta(min_length=1)], ...], Meta(min_length=1)]
    weights: Weights
    input: Input = Input()
    output: Output
    selection: Selection = Selection()
    title: Text = Text()
    summary: Text = Text()
    source: Text = Text()
    licence: Text = Text()
    mistakes: tuple[Text, ...] = ()
    measured: tuple[Measurement, ...] = ()

    def __post_init__(self) -> None:
        grouped = [name for group in self.selection.overlapping for name in group]
        for key, names in (("classes", self.classes), ("overlapping", grouped)):
            if repeated := [name for name, count in Counter(names).items() if count > 1]:
                raise ValueError(f"`{key}` lists {repeated[0]!r} more than once")
        if unknown := [name for name in grouped if name not in self.classes]:
            raise ValueError(f"`overlapping` lists {unknown[0]!r}, which is not in `classes`")
        if max(self.output.skip_columns, default=0) >= self.score_columns:
            raise ValueError(f"`skip_columns` must lie between 0 and {self.score_columns - 1}")

    @property
    def score_columns(self) -> int:
        return len(self.classes) + len(self.output.skip_columns)


class MisfitError(InputError):
    """A card does not describe its graph."""

    def __init__(self, card: Card, key: str, *, expected: str, found: str) -> None:
        super().__init__(
            t(
                "{path} does not fit its model: expected {expected}, found {found}. Check {key} "
                "in the card.",
                path=card.path,
                expected=expected,
                found=found,
                key=key,
            )
        )


def card_names() -> list[str]:
    """The names of the book's own detectors."""
    return sorted(path.stem for path in models_book().models.glob("*.toml"))


def read_card(model: str | Path) -> Card:
    """The card of one of the book's detectors, by name, or any card, by path."""
    path = models_book().models / f"{model}.toml" if model in card_names() else Path(model)
    if not path.is_file() or path.suffix.lower() == ".onnx":
        names = ", ".join(card_names())
        raise InputError(
            t(
                "{model} is not a model card. Give one of {names}, or the path of a TOML card "
                "that describes your ONNX file.",
                model=model,
                names=names,
            )
        )
    table = read_table(path)
    if table.get("format") != CARD_FORMAT:
        found = repr(table["format"]) if "format" in table else t("none")
        raise InputError(
            t(
                "{path}: expected `format = {card_format}` above the first table, found {found}. "
                "This detcore reads no other format.",
                path=path,
                card_format=CARD_FORMAT,
                found=found,
            )
        )
    return as_record({"name": path.stem, **table, "path": path}, Card, path)
