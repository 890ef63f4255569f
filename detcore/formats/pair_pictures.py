"""Which of the truth's pictures each detection is on: by name if possible, and else by id."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from detcore.boxes import Flags, Indices
from detcore.evaluation import Pictures, Truth
from detcore.formats.files import examples, quoted, refusal
from detcore.formats.names import AMBIGUOUS, UNKNOWN, match_names
from detcore.formats.other_readings import Sample
from detcore.formats.table import BoxTable, Id, Listing, ReadTruth, first_row
from detcore.wording import InputError, later, t

_BY_NAME = later("Pictures were paired by name")
_BY_ID = later("Pictures were paired by id")
_ID_AS_NAME = later("Pictures were paired by reading ids as file names")


@dataclass(frozen=True, eq=False)
class TwiceNamedPictures(Pictures):
    """VOC names a picture twice, by its XML file and inside it, and either can be the stale one."""

    other_names: Sequence[str] = ()


def pair_pictures(table: BoxTable, pictures: Pictures, skip_unknown: bool) -> Indices:
    """The truth's index for each of the table's pictures; negative for those left out."""
    used = np.bincount(table.picture, minlength=len(table.pictures)) > 0
    if not used.any():
        return np.full(len(used), UNKNOWN, np.int64)
    readings = _readings(table.pictures, pictures)
    complete = [reading for reading in readings if (reading[1][used] >= 0).all()]
    how, paired = complete[0] if complete else max(readings, key=lambda r: (r[1][used] >= 0).sum())
    lost = paired < 0
    if not complete:
        may_skip = skip_unknown and (used & ~lost).any()
        faulty = paired == AMBIGUOUS if may_skip else lost
        if (row := first_row(faulty[table.picture])) is not None:
            raise _unpaired(table, row, pictures, paired, int((used & lost).sum()))
    count = int((used & ~lost).sum())
    table.notes.append(
        later(
            "{how}: {count:,} of the {labelled:,} labelled have detections.",
            how=how,
            count=count,
            labelled=len(pictures),
        )
    )
    if not complete:
        table.notes.append(_skipped_note(table, lost & used))
    elif any((other[used] != paired[used]).any() for _, other in complete[1:]):
        table.notes.append(
            later(
                "Warning: the detections' pictures could also be paired another way, since ids "
                "and file names overlap. Give each detection its picture's full file name."
            )
        )
    return paired


def pair_by_position(table: BoxTable, truth: Truth) -> Indices:
    """A list without names follows the labels' own order, or their ids' if that fits better."""
    count = len(truth.pictures)
    if len(table.pictures) != count:
        raise refusal(
            table.path,
            t(
                "pictures in the labels: {count:,}; in this list: {length:,}. Give an entry for "
                "each picture, or a dictionary from each picture's name to its detections.",
                count=count,
                length=len(table.pictures),
            ),
        )
    orders = [np.arange(count, dtype=np.int64)]
    if isinstance(truth, ReadTruth) and truth.listed_order is not None:
        orders.insert(0, truth.listed_order)
    table.notes.append(later("Pictures were paired by position."))
    return max(orders, key=lambda one: Sample.of(table, truth, one[table.picture]).closeness.sum())


def match_ids(wanted: Sequence[Id], known: Sequence[Id]) -> Indices:
    index = {str(key): position for position, key in enumerate(known)}
    return np.array([index.get(str(key), UNKNOWN) for key in wanted], np.int64)


def _readings(listing: Listing, pictures: Pictures) -> list[tuple[str, Indices]]:
    """The ways in which the two sides could be paired, the most trusted first."""
    ids: tuple[str, Indices] | None = None
    if listing.ids is not None and pictures.ids is not None:
        ids = (_BY_ID, match_ids(listing.ids, pictures.ids))
    if listing.names is not None and pictures.named:
        readings: list[tuple[str, Indices]] = [
            (_BY_NAME, match_names(listing.names, pictures.names))
        ]
        if (readings[0][1] < 0).any():
            if isinstance(pictures, TwiceNamedPictures):
                readings.append((_BY_NAME, match_names(listing.names, pictures.other_names)))
            if listing.other_names is not None:
                readings.append((_BY_NAME, match_names(listing.other_names, pictures.names)))
        return [*readings, ids] if ids and listing.may_be_ids else readings
    if ids and (ids[1] >= 0).all() and not _are_numbers_unlike_ids(pictures):
        return [ids]
    # Ultralytics writes each file's stem as its id.
    return [*filter(None, [ids]), (_ID_AS_NAME, match_names(listing.texts, pictures.names))]


def _are_numbers_unlike_ids(pictures: Pictures) -> bool:
    """Whether files are called `12.jpg` without being picture 12, judged by the first few."""
    for name, key in zip(pictures.names[:20], pictures.ids or (), strict=False):
        stem = name.rpartition("/")[2].partition(".")[0]
        if stem.isdecimal() and stem.lstrip("0") != str(key).lstrip("0"):
            return True
    return False


def _unpaired(
    table: BoxTable, row: int, pictures: Pictures, paired: Indices, count: int
) -> InputError:
    index = table.picture[row]
    name, place = quoted(table.pictures.texts[index]), table.place(row)
    if paired[index] == AMBIGUOUS:
        return refusal(
            place,
            t(
                "the picture {name} cannot be told apart from another with a like name. Write "
                "names in full, with their folders, as the labels do: {names}.",
                name=name,
                names=examples(pictures.names, 3),
            ),
        )
    if table.pictures.names is None:
        known = examples(pictures.ids or pictures.names, 3)
        mend = t("If the ids belong to another COCO file, give that with --detection-names.")
    else:
        known = examples(pictures.names, 3)
        mend = t("If it has no objects, add it to the labels (in CSV, a row with only its name).")
    return refusal(
        place,
        t(
            "the picture {name} is not in the labels, which have {known}. Unknown pictures: "
            "{count:,}. {mend} To leave them out, use --skip-unknown-pictures.",
            name=name,
            known=known,
            count=count,
            mend=mend,
        ),
    )


def _skipped_note(table: BoxTable, skipped: Flags) -> str:
    texts = table.pictures.texts
    names = examples((texts[index] for index in np.flatnonzero(skipped).tolist()), 3)
    boxes, count = int(skipped[table.picture].sum()), int(skipped.sum())
    return later(
        "Set aside, on pictures not in the labels: {boxes:,} detections on {count:,} ({names}).",
        boxes=boxes,
        count=count,
        names=names,
    )
