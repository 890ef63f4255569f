"""The list of what is recorded: `recorded.toml`, in the folder of recordings."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from detcore.detectors.cards import Fraction
from detcore.detectors.tiles import MOST_TILES
from detcore.detectors.toml_files import Record, Text, as_record, read_table

CATALOGUE = "recorded.toml"
COCO_LABELS = "coco-labels.json"

Name = Annotated[str, Meta(pattern="^[a-z0-9-]+$")]
Seed = Annotated[int, Meta(ge=0)]


class PictureEntry(Record, frozen=True):
    """A photograph, by its path in a pinned wheel, or a street scene, by its seed."""

    description: Text
    credit: Text = Text()
    models: tuple[Name, ...] = ()
    photograph: str | None = None
    seed: Seed | None = None
    light: str | None = None
    traffic: str | None = None

    def __post_init__(self) -> None:
        if (self.photograph is None) == (self.seed is None):
            raise ValueError("Expected either `photograph` or `seed`")
        if self.photograph and not self.credit:
            raise ValueError("Expected `credit` with `photograph`")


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


class Catalogue(Record, frozen=True):
    graphs: tuple[Name, ...] = ()
    pictures: dict[Name, PictureEntry] = {}  # noqa: RUF012 (msgspec copies it)
    surveys: dict[Name, SurveyEntry] = {}  # noqa: RUF012
    coco_surveys: dict[Name, CocoSurveyEntry] = {}  # noqa: RUF012


def read_catalogue(path: Path) -> Catalogue:
    return as_record(read_table(path), Catalogue, path)
