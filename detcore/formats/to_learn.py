"""Labels as a set to learn from: the `train` split, each picture's file, and boxes in fractions."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from detcore.boxes import area, clip
from detcore.detections import AnswerKey
from detcore.formats.class_filter import ClassFilter
from detcore.formats.files import examples, refusal
from detcore.formats.pictures import find_pictures, picture_sizes
from detcore.formats.reading import read_truth
from detcore.formats.splits import NoSuchSplitError
from detcore.formats.table import ReadTruth
from detcore.wording import t

MOST_PICTURES = 5000
FEW_BOXES = 5


@dataclass(frozen=True)
class ToLearn:
    keys: dict[Path, AnswerKey]
    """Each picture has an object, and each class has a box."""
    notes: list[str]


def read_to_learn(
    path: Path,
    *,
    images: Path | None = None,
    names: Path | None = None,
    split: str | None = None,
    encoding: str = "utf-8",
    rename: Mapping[str, str] | None = None,
    only: Collection[str] = (),
) -> ToLearn:
    read = partial(read_truth, path, images=images, names=names, encoding=encoding)
    try:
        truth = read(split=split or "train")
    except NoSuchSplitError:
        if split:
            raise
        truth = read()
    assert isinstance(truth, ReadTruth)
    pictures, notes = truth.pictures.names, [t(note) for note in truth.notes]
    classes = ClassFilter.checked(truth.class_names, rename or {}, only=only)
    labels = classes.new_labels[truth.labels]

    labelled = np.unique(truth.picture[(labels >= 0) & ~truth.crowd]).tolist()
    if len(labelled) > MOST_PICTURES:
        problem = t("more than {most:,} pictures have labels. Choose some.", most=MOST_PICTURES)
        raise refusal(path, problem)
    files = truth.picture_files or find_pictures(pictures, path, images)
    if missing := [pictures[at] for at in labelled if pictures[at] not in files]:
        problem = t(
            "no file was found for the pictures {names}. Give their folder with --images.",
            names=examples(missing),
        )
        raise refusal(path, problem)

    # The labels' own sizes come first: the pictures may have been shrunk since.
    stated = (
        np.full((len(pictures), 2), np.nan)
        if truth.pictures.sizes is None
        else truth.pictures.sizes
    )
    sizes = np.where(stated > 0, stated, np.nan)
    unknown = [at for at in labelled if np.isnan(sizes[at]).any()]
    sizes[unknown] = picture_sizes([files[pictures[at]] for at in unknown])
    rows = np.flatnonzero((labels >= 0) & np.isin(truth.picture, labelled))
    scale = np.tile(sizes[truth.picture[rows]], 2) if truth.in_pixels else 1
    boxes = clip(truth.boxes[rows] / scale, 1, 1)
    if flat := int((area(boxes) <= 0).sum()):
        notes.append(
            t("Boxes left out, as they cover none of their picture: {count:,}.", count=flat)
        )

    counts = np.bincount(
        labels[rows][(area(boxes) > 0) & ~truth.crowd[rows]], minlength=len(classes.class_names)
    )
    if not counts.any():
        raise refusal(path, t("there is no box to learn from. Label some objects first."))
    usable = (area(boxes) > 0) & (counts[labels[rows]] > 0)
    rows, known = rows[usable], np.array(classes.class_names)
    everything = AnswerKey(
        boxes[usable],
        (np.cumsum(counts > 0) - 1)[labels[rows]],
        tuple(known[counts > 0].tolist()),
        truth.crowd[rows],
        np.ones(len(rows)),
    )
    owners = truth.picture[rows]
    keys = {
        files[pictures[at]]: everything.take(owners == at)
        for at in np.unique(owners[~everything.crowd])
    }

    if left_out := len(pictures) - len(keys):
        notes.append(
            t(
                "Pictures left out, as they have no box and may be unlabelled: {count:,}.",
                count=left_out,
            )
        )
    if unused := known[counts == 0].tolist():
        notes.append(t("Classes left out, as they have no box: {names}.", names=examples(unused)))
    if rare := known[(counts > 0) & (counts < FEW_BOXES)].tolist():
        notes.append(t("Too few boxes to learn well: {names}. Label more.", names=examples(rare)))
    return ToLearn(keys, notes)
