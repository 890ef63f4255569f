"""Which of the truth's classes each detection is of: by name if possible, and else by id."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from detcore.boxes import Indices, convert
from detcore.evaluation import Truth
from detcore.formats.files import examples, quoted, refusal
from detcore.formats.names import UNKNOWN, folded
from detcore.formats.pair_pictures import match_ids
from detcore.formats.table import BoxTable, Id
from detcore.suppression.overlap import iou_of_columns
from detcore.wording import InputError, later, t

_SPACING = re.compile(r"[\s_\-\u200b]+|\.$")
_DETECTIONS_SAMPLED = 300
_OBJECTS_COMPARED = 200


def class_key(name: str) -> str:
    """
    >>> class_key("Traffic_Light") == class_key("traffic light")
    True
    """
    return _SPACING.sub("", folded(name)) or name


def match_classes(wanted: Sequence[str], known: Sequence[str]) -> Indices:
    """An exact name wins; failing that, case and spacing are ignored where that is unambiguous."""
    exact = {name: index for index, name in enumerate(known)}
    loose: dict[str, int] = {}
    for name, index in exact.items():
        loose[class_key(name)] = UNKNOWN if class_key(name) in loose else index
    found = [exact.get(name, loose.get(class_key(name), UNKNOWN)) for name in wanted]
    return np.array(found, np.int64)


def look_alike_warnings(names: Sequence[str]) -> list[str]:
    """`Car` beside `car` in one set of labels is usually a slip that splits a class in two."""
    first: dict[str, str] = {}
    twins = [(first[key], n) for n in names if first.setdefault(key := class_key(n), n) != n]
    if not twins:
        return []
    listed = ", ".join(f"{quoted(one)} / {quoted(other)}" for one, other in twins[:5])
    return [
        later(
            "Warning: the labels have look-alike classes ({listed}). To merge them, use --rename.",
            listed=listed,
        )
    ]


def renamed(names: Sequence[str], rename: Mapping[str, str]) -> list[str]:
    new_names = list(rename.values())
    rules = match_classes(names, list(rename)).tolist()
    return [new_names[r] if r >= 0 else name for name, r in zip(names, rules, strict=True)]


def has_class_names(truth: Truth) -> bool:
    return list(map(str, truth.class_ids or ())) != list(truth.class_names)


def pair_classes(table: BoxTable, truth: Truth, rename: Mapping[str, str], sure: bool) -> Indices:
    """The truth's index for each of the table's classes, or -1.

    `sure` says that the user has vouched for the class numbers.
    """
    listing, names = table.classes, table.classes.texts
    used = np.bincount(table.labels, minlength=len(listing)) > 0
    if not used.any():
        return np.full(len(listing), UNKNOWN, np.int64)
    paired = _by_name(names, truth.class_names, rename)
    both_named = listing.names is not None and has_class_names(truth)
    if listing.may_be_ids and (paired[used] < 0).any():
        both_named = False
    if listing.ids is not None and truth.class_ids is not None and not both_named:
        if not sure:
            _check_first_number(
                table, [listing.ids[i] for i in np.flatnonzero(used).tolist()], truth
            )
        by_id = match_ids(listing.ids, truth.class_ids)
        paired = np.where(match_classes(names, list(rename)) >= 0, paired, by_id)
        table.notes.append(later("Classes were paired by id."))
    else:
        table.notes.append(later("Classes were paired by name."))
    if (paired[used] < 0).all():
        found = examples(names[index] for index in np.flatnonzero(used).tolist())
        raise refusal(
            table.place(0),
            t(
                "no detected class ({found}) is among the labels' ({class_names}). Join names "
                "with --rename OLD=NEW, or name numbered classes with --detection-names or "
                "--names.",
                found=found,
                class_names=examples(truth.class_names),
            ),
        )
    return paired


def _by_name(names: Sequence[str], known: Sequence[str], rename: Mapping[str, str]) -> Indices:
    """A renamed class goes to its new name, or else to whichever class will be given that name."""
    new_names, new_known = renamed(names, rename), renamed(known, rename)
    direct = match_classes(new_names, known)
    keeps_name = np.array([old == new for old, new in zip(known, new_known, strict=True)] + [False])
    return np.where(keeps_name[direct], direct, match_classes(new_names, new_known))


def _check_first_number(table: BoxTable, ids: list[Id], truth: Truth) -> None:
    """Refuse where one side plainly counts classes from 0 and the other from 1."""
    detected = {key for key in ids if isinstance(key, int)}
    known = {key for key in truth.class_ids or () if isinstance(key, int)}
    if not detected or not known:
        return
    if 0 not in known and table.format == "YOLO":
        raise _misnumbered(
            table,
            0,
            t("YOLO counts classes from 0, but the labels do not"),
            1,
        )
    offset = (0 in detected) - (0 in known)
    if offset and detected - known and {key + offset for key in detected} <= known:
        stray = (table.classes.ids or ()).index(min(detected - known))
        why = t("one side seems to count classes from 0 and the other from 1")
        raise _misnumbered(table, int((table.labels == stray).argmax()), why, offset)


def check_numbering(table: BoxTable, truth: Truth, picture: Indices, labels: Indices) -> None:
    """Refuse class numbers that belong to another list, though each is a valid number here.

    The sign is that confident boxes sit on objects, and steadily name one other class.
    `picture` and `labels` hold each row's index in the truth, or -1.
    """
    rows, objects = _confident_hits(table, truth, picture, labels)
    pairs = list(zip(table.labels[rows].tolist(), truth.labels[objects].tolist(), strict=True))
    per_class = Counter(detected for detected, _ in pairs)
    wrong = (labels[rows] >= 0) & (labels[rows] != truth.labels[objects])
    mixed_up = Counter(pair for pair, is_wrong in zip(pairs, wrong, strict=True) if is_wrong)
    steady = {p: n for p, n in mixed_up.most_common() if n >= max(3, 0.75 * per_class[p[0]])}
    if sum(steady.values()) >= max(20, 0.3 * len(pairs)):
        worst = next(iter(steady))
        row = int(rows[pairs.index(worst)])
        taken, seen = (quoted(truth.class_names[label]) for label in (labels[row], worst[1]))
        why = t(
            "the class numbers seem to follow another list: boxes read as {taken} lie on {seen}",
            taken=taken,
            seen=seen,
        )
        raise _misnumbered(table, row, why, 1 if worst[1] > labels[row] else -1)


def _confident_hits(
    table: BoxTable, truth: Truth, picture: Indices, labels: Indices
) -> tuple[Indices, Indices]:
    """Some high-scoring rows, and an object that each covers: one of its own class if any."""
    if table.scores is None or not len(table) or not len(truth):
        return np.empty(0, np.int64), np.empty(0, np.int64)
    step = len(table) // 20_000 + 1
    rows = np.argsort(-table.scores[::step], kind="stable")[:_DETECTIONS_SAMPLED] * step
    by_picture = np.argsort(truth.picture, kind="stable")
    start, stop = np.searchsorted(truth.picture[by_picture], [picture[rows], picture[rows] + 1])
    slots = start[:, None] + np.arange(np.clip((stop - start).max(), 1, _OBJECTS_COMPARED))
    objects = by_picture[np.minimum(slots, len(truth) - 1)]
    corners = convert(table.boxes[rows], table.layout, "xyxy")
    overlap = iou_of_columns(corners.T[:, :, None], truth.boxes.T[:, objects])
    covers = (overlap >= 0.5) & (slots < stop[:, None])
    best = (covers * (overlap + (truth.labels[objects] == labels[rows, None]))).argmax(axis=1)
    hit = covers.any(axis=1)
    return rows[hit].astype(np.int64), objects[hit, best[hit]].astype(np.int64)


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
