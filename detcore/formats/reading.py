"""From a reader's table to the evaluator's `Truth` and `DetectionSet`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from detcore.boxes import Floats, Indices
from detcore.evaluation import DetectionSet, Pictures, Truth
from detcore.evaluation.result import Source
from detcore.formats import checks, class_numbers, marks, numbered, units
from detcore.formats.class_filter import check_classes_exist
from detcore.formats.files import examples, quoted, refusal
from detcore.formats.in_memory import table_of
from detcore.formats.other_readings import Sample, check_columns
from detcore.formats.pair_classes import (
    check_classes_meet,
    look_alike_warnings,
)
from detcore.formats.pair_pictures import TwiceNamedPictures, pair_by_position, pair_pictures
from detcore.formats.regroup import counts_by_name, regroup
from detcore.formats.sources import read_table
from detcore.formats.splits import check_split
from detcore.formats.table import AnyPath, BoxTable, Listing, ReadTruth, Request
from detcore.wording import later, t

_Value = TypeVar("_Value")
_NameCheck = Callable[[Collection[str], Sequence[str]], None]
_TRUTH_OPTIONS = ("images", "names", "split", "encoding", "count_crowds")


def read_truth(
    path: Source,
    *,
    images: AnyPath | None = None,
    names: AnyPath | None = None,
    split: str | None = None,
    encoding: str = "utf-8",
    count_crowds: bool = False,
) -> Truth:
    """The labels in a file or folder: COCO, CSV, VOC, CVAT, YOLO, LabelMe or Label Studio.

    Args:
        path: A `.json`, `.csv`, `.xml`, `data.yaml` or Darknet `.data` file, or a folder; or
            labels in memory, in any form that `evaluate` takes.
        images: A folder of the pictures, for sizes that the labels do not state.
        names: A list of class names, for labels that only number their classes.
        split: Which part of a `data.yaml` or an export to read; `val` if there is one.
        encoding: The encoding of the text.
        count_crowds: Treat objects marked as crowds as ordinary objects.

    Raises:
        InputError: With the file, the place and the mend.
    """
    request = Request(False, encoding, _optional(names), _optional(images), split)
    table = _checked_table(path, request)
    numbered.name_classes(table, request, numbered.class_list_for(table, request))
    checks.check_areas(table)
    _check_is_truth(table)
    sizes, in_pixels = units.scale_truth(table, request.images)
    picture_order = _id_order(table.pictures)
    # Names in a list that has no ids are sorted too, so that row order cannot change a report.
    class_order = _id_order(table.classes)
    marked = np.zeros(len(table), np.int64) if table.marks is None else table.marks
    crowd, difficult = marks.flags_of(marked)
    written_layout, listed_order = table.layout, np.argsort(picture_order)
    layout = units.settle_layout(table)
    truth = ReadTruth.from_arrays(
        table.boxes,
        picture=listed_order[table.picture],
        labels=np.argsort(class_order)[table.labels],
        class_names=_in_order(_distinct_class_names(table), class_order),
        pictures=_pictures(table.pictures, sizes, picture_order),
        layout=layout,
        areas=marks.believable_areas(table) if in_pixels else None,
        crowd=crowd,
        difficult=difficult,
    )
    warnings = look_alike_warnings(truth.class_names)
    class_ids = table.classes.ids and _in_order(table.classes.ids, class_order)
    notes = (
        _source_note(later("Labels"), table),
        *table.notes,
        *marks.meanings(truth, marked, False),
        *warnings,
    )
    truth = replace(
        truth,
        class_ids=class_ids,
        in_pixels=in_pixels,
        notes=notes,
        format=table.format,
        layout=written_layout,
        listed_order=listed_order,
        picture_files=table.picture_files,
        marks=marked,
    )
    return marks.counting_crowds(truth) if count_crowds else truth


def read_detections(
    path: Source,
    truth: Truth,
    *,
    names: AnyPath | None = None,
    rename: Mapping[str, str] | None = None,
    class_offset: int | None = None,
    skip_unknown_pictures: bool = False,
    encoding: str = "utf-8",
    as_written: bool = False,
) -> DetectionSet:
    """The detections in a file or folder, paired with the pictures and classes of `truth`.

    Args:
        path: Any form that `read_truth` reads, with scores, or a JSON list of detections.
        truth: What `read_truth` returned.
        names: The detector's class list; or a COCO file, which names picture ids as well.
        rename: From the detector's class names to the truth's.
        class_offset: Added to each class number. Any value, even 0, vouches for the numbering.
        skip_unknown_pictures: Set aside detections on pictures that the truth lacks.
        encoding: The encoding of the text.
        as_written: Accept boxes that would fit the labels better if read another way.

    Raises:
        InputError: With the file, the place and the mend.
    """
    request = Request(True, encoding, _optional(names))
    return _paired(
        path, request, truth, rename or {}, class_offset, skip_unknown_pictures, as_written
    )[0]


def read_both(
    truth: Source | Truth,
    detections: Source | DetectionSet,
    *,
    images: AnyPath | None = None,
    names: AnyPath | None = None,
    split: str | None = None,
    encoding: str = "utf-8",
    detection_names: AnyPath | None = None,
    detection_encoding: str | None = None,
    class_offset: int | None = None,
    skip_unknown_pictures: bool = False,
    rename: Mapping[str, str] | None = None,
    ignore: Collection[str] = (),
    count_crowds: bool = False,
    as_written: bool = False,
    check_names: _NameCheck = check_classes_exist,
) -> tuple[Truth, DetectionSet]:
    """Both sides, ready to evaluate. Each is in any form that `evaluate` takes.

    The options are those of `read_truth` and `read_detections`, and two that act on both sides:
    `rename` gives classes new names, and merges those that end up with the same one; `ignore`
    sets classes aside. `check_names` is given each of the two, with the classes that it may name.
    """
    rename = rename or {}
    ignore = [ignore] if isinstance(ignore, str) else ignore
    if not isinstance(truth, Truth):
        truth = read_truth(
            truth,
            images=images,
            names=names,
            split=split,
            encoding=encoding,
            count_crowds=count_crowds,
        )
    elif count_crowds:
        truth = marks.counting_crowds(truth)
    detector_classes: Sequence[str] = truth.class_names
    if isinstance(detections, DetectionSet):
        check_names(rename, truth.class_names)
        check_names(ignore, [*truth.class_names, *rename.values(), *detections.set_aside])
    else:
        request = Request(True, detection_encoding or encoding, _optional(detection_names))
        detections, detector_classes = _paired(
            detections,
            request,
            truth,
            rename,
            class_offset,
            skip_unknown_pictures,
            as_written,
            ignore,
            check_names,
        )
    return regroup(truth, detections, rename, ignore, detector_classes)


def read_several(
    truth: Source | Truth, detectors: Sequence[tuple[Source | DetectionSet, Mapping[str, Any]]]
) -> tuple[Truth, list[DetectionSet]]:
    """The labels, read once, and each detector's detections with its options for `read_both`.

    `rename` and `ignore` may name a class that only one of the detectors has.
    """
    if not isinstance(truth, Truth):
        shared = detectors[0][1]
        truth = read_truth(truth, **{key: shared[key] for key in _TRUTH_OPTIONS if key in shared})
    known: dict[tuple[str, ...], list[str]] = {}

    def gather(names: Collection[str], classes: Sequence[str]) -> None:
        known.setdefault(tuple(names), []).extend(classes)

    read = [read_both(truth, found, **options, check_names=gather) for found, options in detectors]
    for names, classes in known.items():
        check_classes_exist(names, list(dict.fromkeys(classes)))
    return read[0][0], [detections for _, detections in read]


def _checked_table(source: Source, request: Request) -> BoxTable:
    if isinstance(source, str | PathLike):
        table = read_table(Path(source), request)
    else:
        table = table_of(source, request.detections)
    if not request.detections:
        check_split(table, request.split)
    if table.unread:
        names = examples(table.unread)
        table.notes.append(later("Files without boxes were not read: {names}.", names=names))
    numbered.name_pictures(table, request)
    checks.check_limits(table)
    checks.check_boxes(table)
    return table


def _paired(
    source: Source,
    request: Request,
    truth: Truth,
    rename: Mapping[str, str],
    class_offset: int | None,
    skip_unknown_pictures: bool,
    as_written: bool,
    ignore: Collection[str] = (),
    check_names: _NameCheck = check_classes_exist,
) -> tuple[DetectionSet, Sequence[str]]:
    """The detections, and their own class names. `rename` and `ignore` must name real classes."""
    table = _checked_table(source, request)
    checks.check_scores(table)
    if table.pictures.by_position:
        paired_pictures = pair_by_position(table, truth)
    else:
        paired_pictures = pair_pictures(table, truth.pictures, skip_unknown_pictures)
    picture = paired_pictures[table.picture]
    scale = units.bring_to_truths_scale(table, truth, paired_pictures)
    sample = Sample.of(table, truth, picture)
    if not as_written:
        check_columns(sample, table, scale)
    labels = class_numbers.paired_classes(table, request, sample, rename, class_offset)
    known = [*truth.class_names, *table.classes.texts]
    check_names(rename, known if len(table) else list(rename))
    check_names(ignore, [*known, *rename.values()])
    check_classes_meet(table, truth, labels)
    layout = units.settle_layout(table)
    rows = np.flatnonzero((picture >= 0) & (labels >= 0))
    kept = rows if len(rows) < len(table) else slice(None)
    detections = DetectionSet.from_arrays(
        table.boxes[kept],
        () if table.scores is None else table.scores[kept],
        picture=picture[kept],
        labels=labels[kept],
        layout=layout,
    )
    warnings = units.check_fit(table, rows, truth, detections)
    unlisted = counts_by_name(table.labels[(picture >= 0) & (labels < 0)], table.classes.texts)
    notes = (_source_note(later("Detections"), table), *table.notes, *warnings)
    return replace(detections, notes=notes, set_aside=dict(unlisted)), table.classes.texts


def _check_is_truth(table: BoxTable) -> None:
    if table.scores is not None and table.marks is None:
        raise refusal(
            table.path,
            t(
                "this is a list of detections, with scores. Give the labels first and the "
                "detections second."
            ),
        )
    if not len(table.pictures):
        raise refusal(
            table.path,
            t("there are no pictures in these labels. Check that this is the right file."),
        )
    if table.scores is not None:
        table.notes.append(later("The labels carry scores, which were not used."))


def _id_order(listing: Listing) -> Indices:
    """By id, numbers before text; by name where there are no ids."""
    keys = listing.texts if listing.ids is None else listing.ids
    order = sorted(range(len(keys)), key=lambda index: (isinstance(keys[index], str), keys[index]))
    return np.array(order, np.int64)


def _in_order(values: Sequence[_Value], order: Indices) -> list[_Value]:
    return [values[index] for index in order.tolist()]


def _pictures(listing: Listing, sizes: Floats | None, order: Indices) -> Pictures:
    pictures = Pictures(
        [name.replace("\\", "/") for name in _in_order(listing.texts, order)],
        None if sizes is None else sizes[order],
        listing.ids and _in_order(listing.ids, order),
        named=listing.names is not None,
    )
    if listing.other_names is None:
        return pictures
    other_names = _in_order(listing.other_names, order)
    return TwiceNamedPictures(pictures.names, pictures.sizes, other_names=other_names)


def _distinct_class_names(table: BoxTable) -> list[str]:
    """Roboflow lists an empty parent class, often under a real one's name. The busiest keeps it."""
    names = list(table.classes.texts)
    seen: set[str] = set()
    counts = np.bincount(table.labels, minlength=len(names))
    for index in np.argsort(-counts, kind="stable").tolist():
        if names[index] in seen:
            names[index] += f" #{(table.classes.ids or range(len(names)))[index]}"
        seen.add(names[index])
    return names


def _source_note(side: str, table: BoxTable) -> str:
    source = f"{quoted(table.path.absolute().name)} ({table.format})"
    return later("{side}: {source}, boxes: {count:,}.", side=side, source=source, count=len(table))


def _optional(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)
