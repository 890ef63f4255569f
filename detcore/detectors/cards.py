"""Model cards: all that `detcore` knows about a detector, in one TOML file."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from detcore.book import models_book
from detcore.detectors.toml_files import MANUAL, Record, Text, as_record, read_table
from detcore.wording import InputError, t

CARD_FORMAT = 1
_WEIGHTS_SUFFIXES = (".onnx", ".pt", ".pth")

Fraction = Annotated[float, Meta(ge=0, le=1)]
Side = Annotated[int, Meta(ge=1, le=8192)]


class Weights(Record, frozen=True):
    """An ONNX file beside the card, or the importer that makes one from published weights."""

    file: str | None = None
    importer: Literal["objectron", "detr", "owl-vit"] | None = None
    sha256: Annotated[str, Meta(pattern="^[0-9a-fA-F]{64}$")] | None = None
    shortest_side: Annotated[int, Meta(ge=32, le=2048)] | None = None
    int8: bool = False

    def __post_init__(self) -> None:
        if (self.shortest_side or self.int8) and self.importer != "detr":
            raise ValueError('Expected `shortest_side` and `int8` only with `importer = "detr"`')
        if (self.file is None) == (self.importer is None):
            raise ValueError("Expected either `file` or `importer`")
        if self.importer and not self.sha256:
            raise ValueError("Expected `sha256` with `importer`")


class Input(Record, frozen=True):
    """How a picture is given to the graph. Float pixels are (0…255 − `mean`) ÷ `std`."""

    name: str | None = None
    size: tuple[Side, Side] | None = None
    resize: Literal["graph", "stretch", "letterbox"] = "graph"
    centred: bool = False
    stride: Side | None = None
    antialias: bool = True
    bicubic: bool = False
    layout: Literal["NHWC", "NCHW"] = "NHWC"
    type: Literal["uint8", "float32", "float16"] = "uint8"
    channels: Literal["RGB", "BGR"] = "RGB"
    mean: float | tuple[float, float, float] = 0
    std: float | tuple[float, float, float] | None = None

    def __post_init__(self) -> None:
        if self.resize != "graph" and self.size is None:
            raise ValueError(f'Expected `size = [width, height]` with `resize = "{self.resize}"`')
        if self.resize != "letterbox" and (self.centred or self.stride):
            raise ValueError('Expected `resize = "letterbox"` with `centred` and `stride`')
        if self.resize == "graph" and not self.antialias:
            raise ValueError("Expected no `antialias`, as the graph resizes")
        if self.bicubic and (self.resize == "graph" or not self.antialias):
            raise ValueError('Expected no `bicubic` with `resize = "graph"` or `antialias = false`')
        if self.type != "uint8" and not np.all(np.greater(self.std or 0, 0)):
            raise ValueError("Expected `std` above 0 with floats: 255 gives pixels from 0 to 1")
        if self.type == "uint8" and (self.mean != 0 or self.std is not None):
            raise ValueError('Expected `type = "float32"` with `mean` and `std`')


class Output(Record, frozen=True, kw_only=True):
    """Where the answer is. Parts that share an output come in the order of these keys."""

    boxes: str
    box_format: Literal["ssd", "xyxy", "yxyx", "xywh", "cxcywh"]
    box_units: Literal["fractions", "pixels"] = "fractions"
    objectness: bool = False
    scores: str
    labels: str | None = None
    extra_columns: Annotated[int, Meta(ge=0)] = 0
    activation: Literal["sigmoid", "softmax", "none"]
    skip_columns: frozenset[Annotated[int, Meta(ge=0)]] = frozenset()
    transposed: bool = False

    def __post_init__(self) -> None:
        if self.box_format == "ssd" and self.box_units == "pixels":
            raise ValueError("Expected no `box_units`, as SSD encodings are relative to anchors")
        if self.labels and self.objectness:
            raise ValueError("Expected either `labels` or `objectness`")
        if self.activation == "softmax" and (self.labels or self.objectness):
            raise ValueError("Expected no `softmax` with `labels` or `objectness`")

    @property
    def is_joint(self) -> bool:
        """Whether one output holds the boxes and a score for each class."""
        return self.boxes == self.scores and not self.labels

    @property
    def names(self) -> list[str]:
        """The graph's outputs that are read."""
        return list(dict.fromkeys([self.boxes, self.scores, self.labels or self.scores]))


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
    classes: tuple[Annotated[str, Meta(min_length=1)], ...] = ()
    prompt: Annotated[str, Meta(pattern=r"\{\}")] | None = None
    """Only for a model that finds phrases: what it reads, with `{}` for the phrase."""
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
        if (self.prompt is None) == (self.weights.importer == "owl-vit"):
            raise ValueError('Expected `prompt` with `importer = "owl-vit"`, and only with it')
        if self.prompt and self.input.resize != "stretch":
            raise ValueError('Expected `resize = "stretch"` with `prompt`')
        if not (self.classes or self.prompt):
            raise ValueError("Expected one name or more in `classes`")
        grouped = [name for group in self.selection.overlapping for name in group]
        for key, names in (("classes", self.classes), ("overlapping", grouped)):
            if repeated := [name for name, count in Counter(names).items() if count > 1]:
                raise ValueError(f"`{key}` lists {repeated[0]!r} more than once")
        if unknown := [name for name in grouped if name not in self.classes]:
            raise ValueError(f"`overlapping` lists {unknown[0]!r}, which is not in `classes`")
        if max(self.output.skip_columns, default=-1) >= self.score_columns:
            raise ValueError(f"`skip_columns` must lie between 0 and {self.score_columns - 1}")

    @property
    def is_implied(self) -> bool:
        """Whether it came from an ONNX file's own metadata, and nobody wrote it."""
        return is_onnx(self.path)

    @property
    def is_ssd(self) -> bool:
        return self.output.box_format == "ssd"

    @property
    def is_large(self) -> bool:
        """Whether its weights are a large download, which a plain build does without."""
        return self.weights.importer in ("detr", "owl-vit")

    @property
    def score_columns(self) -> int:
        return len(self.classes) + len(self.output.skip_columns)


class MisfitError(InputError):
    """A card does not describe its graph.

    `key` names the keys to check or, as a list, gives the lines under `[output]` that do fit.
    """

    def __init__(self, card: Card, key: str | list[str], *, expected: str, found: str) -> None:
        if card.is_implied:
            mend = t("Describe it in a card, as the handbook's {manual} shows.", manual=MANUAL)
        elif isinstance(key, list):
            mend = t("Under [output], write {keys}.", keys=", ".join(key))
        else:
            mend = t("Check {key} in the card.", key=key)
        super().__init__(
            t(
                "{path} does not fit its model: expected {expected}, found {found}. {mend}",
                path=card.path,
                expected=expected,
                found=found,
                mend=mend,
            )
        )


def is_onnx(path: Path) -> bool:
    return path.suffix.lower() == ".onnx"


def card_names() -> list[str]:
    """The names of the book's own detectors."""
    return sorted(path.stem for path in models_book().models.glob("*.toml"))


def read_card(model: str | Path) -> Card:
    """The card of one of the book's detectors, by name, or any card, by path."""
    path = models_book().models / f"{model}.toml" if model in card_names() else Path(model)
    if not path.is_file() or path.suffix.lower() in _WEIGHTS_SUFFIXES:
        names = ", ".join(card_names())
        raise InputError(
            t(
                "{model} is not a model card. Give one of {names}, the path of a TOML card, or "
                "the path of an ONNX file that Ultralytics exported.",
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
