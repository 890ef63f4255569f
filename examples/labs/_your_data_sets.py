"""What lab `your-data` reports on: the reader's files or the sample, each with its pictures."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from detcore import compare, formats, samples
from detcore.evaluation import Comparison, Evaluation, Pictures
from detcore.live.host import Chosen, Host, size_within
from detcore.wording import InputError, t
from labs._your_data_form import FILES, Controls

SAMPLE_MODEL = "street"
SAMPLE_LOWEST_SCORE = 0.05
LONGEST_SIDE = 640
MOST_PICTURES_KEPT = 120  # the host lets its older addresses go
NOT_YET_OPEN = "data:,"


@dataclass
class Album:
    """The pictures that a report can draw: files, or the book's own. Each is opened on need."""

    sources: Mapping[str, Path | samples.Picture]
    urls: dict[str, str] = field(default_factory=dict)
    embedded: dict[str, str] = field(default_factory=dict)
    """Small copies for the download. The originals may say where and by whom they were taken."""
    problems: dict[str, str] = field(default_factory=dict)

    def url(self, name: str) -> str | None:
        source = self.sources.get(name)
        if isinstance(source, samples.Picture):
            return source.url
        return self.urls.get(name, NOT_YET_OPEN) if source and name not in self.problems else None

    async def open(self, host: Host[Controls], names: list[str]) -> bool:
        """Whether any of them had not been tried before."""
        if len(self.urls) > MOST_PICTURES_KEPT:
            self.urls, self.embedded = {}, {}
        new = (self.sources.keys() & names) - self.embedded.keys() - self.problems.keys()
        for name in sorted(new):
            try:
                await self._open_one(host, name)
            except InputError as error:
                self.problems[name] = str(error)
        return bool(new)

    async def _open_one(self, host: Host[Controls], name: str) -> None:
        source = self.sources[name]
        if isinstance(source, Path):
            pixels = await host.decode(source)
            self.urls[name] = await host.show(pixels, size=size_within(pixels, LONGEST_SIDE))
        else:
            pixels = await host.picture(source.name)
        self.embedded[name] = await host.embed(pixels, size=size_within(pixels, LONGEST_SIDE))


@dataclass(frozen=True)
class DataSet:
    result: Evaluation | Comparison
    album: Album
    notice: str = ""


def sample_set(controls: Controls) -> DataSet:
    pictures = map(samples.picture, samples.picture_names())
    streets = {picture.name: picture for picture in pictures if picture.is_scene}
    truth = formats.read_truth({name: samples.answer_key(name) for name in streets})
    names = truth.pictures.names
    sizes = np.array([(streets[name].width, streets[name].height) for name in names], dtype=float)
    found = {name: samples.detections(name, SAMPLE_MODEL, SAMPLE_LOWEST_SCORE) for name in names}
    # The readers' notes are about files, and the sample has none.
    truth = replace(truth, pictures=Pictures(names, sizes), notes=())
    detections = replace(formats.read_detections(found, truth), notes=())
    notice = t(
        "This is the built-in sample, not your data: the {model} detector on {count} drawn "
        "streets.",
        model=SAMPLE_MODEL,
        count=len(streets),
    )
    evaluation = formats.evaluate(truth, detections, **_rules(controls))
    return DataSet(evaluation, Album(streets), notice)


async def own_set(host: Host[Controls]) -> DataSet:
    """Both the labels and the detections must have been given."""
    controls = host.controls
    chosen = {name: await host.files(name) for name in FILES}
    paths = {name: _outermost(files) for name, files in chosen.items() if files.paths}
    images = chosen["images"].folder if "images" in paths else None
    options: dict[str, Any] = {
        "images": images,
        "names": paths.get("names"),
        "split": controls.split.strip() or None,
        "encoding": controls.encoding,
        "detection_encoding": controls.detection_encoding,
        "skip_unknown_pictures": controls.skip_unknown_pictures,
        "as_written": controls.as_written,
        **_rules(controls),
    }
    names = paths.get("detection_names"), paths.get("second_names")
    offsets = [int(one) if one else None for one in (controls.class_offset, controls.second_offset)]
    truth, first, second = paths["truth"], paths["detections"], paths.get("second")
    result: Evaluation | Comparison
    try:
        if second:
            options |= {"detection_names": names, "class_offset": offsets}
            a, b = (_with_own_names(str(path), chosen) for path in (first, second))
            result = compare(truth, first, second, titles=(a, b), **options)
        else:
            options |= {"detection_names": names[0], "class_offset": offsets[0]}
            result = formats.evaluate(truth, first, **options)
    except InputError as error:
        raise InputError(_with_own_names(str(error), chosen)) from None
    return DataSet(result, Album(formats.find_pictures(result.truth.pictures.names, truth, images)))


def _rules(controls: Controls) -> dict[str, Any]:
    return {
        "protocol": controls.protocol,
        "match_iou": controls.match_iou,
        "rename": formats.parse_renames(controls.rename.split(";")),
        "ignore": formats.parse_names(controls.ignore.split(";")),
        "count_crowds": controls.count_crowds,
    }


def _outermost(chosen: Chosen) -> Path:
    """What the reader gave: one file, one folder, or several things side by side."""
    tops = {path.relative_to(chosen.folder).parts[0] for path in chosen.paths}
    return chosen.folder / tops.pop() if len(tops) == 1 else chosen.folder


def _with_own_names(message: str, chosen: dict[str, Chosen]) -> str:
    """The browser keeps files in folders that the reader has never seen."""
    for name, files in chosen.items():
        if files.paths:
            message = message.replace(f"{files.folder}{os.sep}", "")
            message = message.replace(str(files.folder), getattr(Controls, name).label)
    return message
