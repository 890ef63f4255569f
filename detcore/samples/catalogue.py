"""The list of what is recorded: `recorded.toml`, in the folder of recordings."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from detcore.detectors.cards import Card, Fraction
from detcore.detectors.tiles import MOST_TILES
from detcore.detectors.toml_files import Record, Text, as_record, read_table

CATALOGUE = "recorded.toml"
PHRASE_MODEL = "owl-vit"
COCO_LABELS = "coco-labels.json"

Name = Annotated[str, Meta(pattern="^[a-z0-9-]+$")]
Seed = Annotated[int, Meta(ge=0)]


class PictureEntry(Record, frozen=True):
    """A photograph, by its path in a pinned wheel, or a street scene, by its seed."""

    description: Text
    credit: Text = Text()
    models: tuple[Name, ...] = ()
    inside: dict[Name, tuple[str, ...]] = {}  # noqa: RUF012 (msgspec copies it)
    """For some of `models`, more of the graph's outputs to record."""
    thumbnail: Annotated[int, Meta(ge=2, le=256)] | None = None
    """The width of a small copy whose pixels are recorded."""
    photograph: str | None = None
    labels: str | None = None
    """A COCO file in the photograph's wheel."""
    seed: Seed | None = None
    light: str | None = None
    traffic: str | None = None

    def __post_init__(self) -> None:
        if (self.photograph is None) == (self.seed is None):
            raise ValueError("Expected either `photograph` or `seed`")
        if self.photograph and not self.credit:
            raise ValueError("Expected `credit` with `photograph`")
        if self.labels and not self.photograph:
            raise ValueError("Expected `labels` only with `photograph`")
        if others := sorted(self.inside.keys() - set(self.models)):
            raise ValueError(f"`inside` names {others[0]!r}, which is not in `models`")


class SurveyEntry(Record, frozen=True):
    """One detector's answers on a run of scenes, each shrunk to `width` first if that is given."""

    model: Name
    first_seed: Seed
    count: Annotated[int, Meta(ge=1, le=5000)]
    min_score: Fraction = 0.05
    tiles: Annotated[int, Meta(ge=1, le=MOST_TILES)] = 1
    width: Annotated[int, Meta(ge=2, le=1280)] | None = None
    light: str | None = None
    traffic: str | None = None


class CocoSurveyEntry(Record, frozen=True):
    """One detector's answers on the photographs that `coco-labels.json` lists."""

    model: Name
    min_score: Fraction = 0.05
    tiles: Annotated[int, Meta(ge=1, le=MOST_TILES)] = 1
    nms: bool = True
    shortest_side: int | None = None
    int8: bool = False
    slip: Literal["bgr", "unnormalised", "letterbox"] | None = None
    """A mistake, made on purpose, in preparing each picture."""

    def changed(self, card: Card) -> Card:
        """The model's card, as this survey runs it."""
        weights = replace(
            card.weights,
            shortest_side=self.shortest_side or card.weights.shortest_side,
            int8=self.int8 or card.weights.int8,
        )
        selection = replace(
            card.selection, min_score=self.min_score, nms=self.nms and card.selection.nms
        )
        return replace(card, weights=weights, selection=selection)


class Catalogue(Record, frozen=True):
    graphs: tuple[Name, ...] = ()
    phrases: tuple[str, ...] = ()
    """Those to embed for `PHRASE_MODEL`, besides the class names that `detcore` knows."""
    pictures: dict[Name, PictureEntry] = {}  # noqa: RUF012
    surveys: dict[Name, SurveyEntry] = {}  # noqa: RUF012
    coco_surveys: dict[Name, CocoSurveyEntry] = {}  # noqa: RUF012


def read_catalogue(path: Path) -> Catalogue:
    return as_record(read_table(path), Catalogue, path)
