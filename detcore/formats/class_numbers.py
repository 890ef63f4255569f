"""Class numbers that may follow another list than the labels': each valid, and each wrong."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from detcore.boxes import Flags, Indices
from detcore.evaluation import Truth
from detcore.formats.files import quoted, refusal
from detcore.formats.numbered import (
    class_list_for,
    from_coco_ids,
    is_numbered,
    name_classes,
    shifted,
)
from detcore.formats.other_readings import Sample, better_numbering
from detcore.formats.pair_classes import classes_in_truth, has_class_names, renamed
from detcore.formats.pair_pictures import match_ids
from detcore.formats.table import BoxTable, Listing, Numbering, ReadTruth, Request
from detcore.wording import InputError, later, t


def paired_classes(
    table: BoxTable, request: Request, sample: Sample, rename: Mapping[str, str], offset: int | None
) -> Indices:
    """Each row's class in the truth, or -1. Any `offset`, even 0, vouches for the numbers."""
    truth = sample.truth
    truth_format = truth.format if isinstance(truth, ReadTruth) else table.format
    has_numbers = is_numbered(table.classes)
    class_list = class_list_for(table, request)
    # Results that are Ultralytics', or are for YOLO labels, need not use the labels' numbers.
    counts_own_way = table.format == "JSON" and (
        table.first_class is not None or (class_list is None and truth_format == "YOLO")
    )
    if has_numbers and offset is not None:
        _shift_numbers(table, offset)
    elif has_numbers and counts_own_way and len(table):
        _settle_first_number(table, class_list, sample, rename)
    name_classes(table, request, class_list)
    paired, by_id = classes_in_truth(table.classes, truth, rename)
    labels = paired[table.labels]
    if not len(table):
        return labels
    if offset is None and by_id:
        _check_yolo_numbers(table, truth)
    if offset is None and table.classes.ids and (has_numbers or not has_class_names(truth)):
        same_family = (table.format == "YOLO") == (truth_format == "YOLO")
        trusted = class_list is not None or counts_own_way or same_family
        _check_numbering(table, sample, labels, rename, trusted)
    table.notes.append(
        later("Classes were paired by id.") if by_id else later("Classes were paired by name.")
    )
    return labels


def _shift_numbers(table: BoxTable, offset: int) -> None:
    if offset:
        table.classes = shifted(table.classes, offset)
        table.notes.append(later("Class numbers were shifted by {offset:+}.", offset=offset))


def _settle_first_number(
    table: BoxTable, class_list: Listing | None, sample: Sample, rename: Mapping[str, str]
) -> None:
    """Renumber the classes of Ultralytics' results, which count from 1, from 0 or as COCO does.

    The likeliest count stands, unless another puts right far more boxes than it puts wrong.
    """
    truth = sample.truth
    known = (truth.class_ids if class_list is None else class_list.ids) or ()
    likely = (0 not in known) - 1 if table.first_class == 1 else 0
    # No count starts below 0 or above 1, so only one step can be right.
    offsets = (likely, 0, -1 if 0 in known else 1)
    counts: dict[int | None, Listing] = {n: shifted(table.classes, n) for n in offsets}
    if list(known) == list(range(80)):
        counts[None] = from_coco_ids(table.classes)

    places = {offset: match_ids(listing.ids or (), known) for offset, listing in counts.items()}

    def agreeing(offset: int | None) -> Flags:
        if class_list is None:
            paired = classes_in_truth(counts[offset], truth, rename)[0]
        else:
            paired = np.append(classes_in_truth(class_list, truth, rename)[0], -1)[places[offset]]
        return sample.agreeing(paired[table.labels[sample.rows]])

    def merit(offset: int | None) -> float:
        """In boxes put right."""
        now, before = agreeing(offset), agreeing(likely)
        names_every_class = (places[offset] >= 0).all()
        # One wrong box is the detector's mistake, and no sign of another count.
        expected = offset == likely or (offset is None and table.first_class == 1)
        gain = (now & ~before).sum() - 3 * (before & ~now).sum()
        return float(gain + 2 * names_every_class + 1.5 * expected)

    best = max(counts, key=merit)
    if class_list is not None and (places[best] < 0).any():
        return  # The refusal that follows should quote the number as it is written.
    if best is None:
        table.classes = counts[best]
        table.notes.append(later("Class numbers were read as COCO's ids, from 1 to 90."))
    else:
        _shift_numbers(table, best)


def _check_numbering(
    table: BoxTable, sample: Sample, labels: Indices, rename: Mapping[str, str], trusted: bool
) -> None:
    """Refuse numbers that fit the objects only under another list. `labels` is as they are read."""
    truth = sample.truth
    merged = np.append(Numbering[str]().column(renamed(truth.class_names, rename)), -1)
    given, numbers = merged[labels[sample.rows]], table.labels[sample.rows]
    sample = replace(sample, truth=replace(truth, labels=merged[truth.labels]))
    covered = sample.classes_covered(given)
    known = truth.class_ids or ()
    stray, *others = (
        (match_ids(shifted(table.classes, n).ids or (), known) < 0).any() for n in (0, 1, -1)
    )
    if table.classes.names is None and stray and not all(others):
        trusted = False  # The labels lack a number, and one step up or down would mend that.
    hits = covered >= 0
    moves = better_numbering(
        numbers[hits].tolist(), given[hits].tolist(), covered[hits].tolist(), trusted
    )
    if not moves:
        return
    number, seen = next(iter(moves.items()))
    row = int(sample.rows[(hits & (numbers == number) & (covered == seen)).argmax()])
    seen = int((merged == seen).argmax())
    taken = truth.class_names[labels[row]] if labels[row] >= 0 else table.classes.texts[number]
    why = t(
        "the class numbers seem to follow another list: boxes read as {taken} lie on {seen}",
        taken=quoted(taken),
        seen=quoted(truth.class_names[seen]),
    )
    written, meant = (table.classes.ids or ())[number], (truth.class_ids or range(seen + 1))[seen]
    goes_up = isinstance(written, int) and isinstance(meant, int) and meant > written
    raise _misnumbered(table, row, why, 1 if goes_up else -1)


def _check_yolo_numbers(table: BoxTable, truth: Truth) -> None:
    """Without its class list, a YOLO number means nothing to labels that have no class 0."""
    if len(table) and table.format == "YOLO" and 0 not in (truth.class_ids or ()):
        raise _misnumbered(table, 0, t("YOLO counts classes from 0, but the labels do not"), 1)


def _misnumbered(table: BoxTable, row: int, why: str, offset: int) -> InputError:
    return refusal(
        table.place(row),
        t(
            "{why}. Give the detector's own class list with --detection-names, or shift its "
            "numbers with --class-offset {offset}. If they are right as they are, use "
            "--class-offset 0.",
            why=why,
            offset=offset,
        ),
    )
