"""Which of the truth's classes each detection is of: by name if possible, and else by id."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from detcore.boxes import Indices
from detcore.evaluation import Truth
from detcore.formats.files import examples, quoted, refusal
from detcore.formats.names import UNKNOWN, folded
from detcore.formats.pair_pictures import match_ids
from detcore.formats.table import BoxTable, Listing
from detcore.wording import later, t

_SPACING = re.compile(r"[\s_\-\u200b]+|\.$")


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


def classes_in_truth(
    listing: Listing, truth: Truth, rename: Mapping[str, str]
) -> tuple[Indices, bool]:
    """The truth's index for each class, or -1; and whether ids decided that."""
    paired = _by_name(listing.texts, truth.class_names, rename)
    both_named = listing.names is not None and has_class_names(truth)
    if listing.may_be_ids and (paired < 0).any():
        both_named = False
    if listing.ids is None or truth.class_ids is None or both_named:
        return paired, False
    is_renamed = match_classes(listing.texts, list(rename)) >= 0
    return np.where(is_renamed, paired, match_ids(listing.ids, truth.class_ids)), True


def check_classes_meet(table: BoxTable, truth: Truth, labels: Indices) -> None:
    """`labels` holds each row's class in the truth, or -1."""
    if len(table) and (labels < 0).all():
        names, used = table.classes.texts, np.bincount(table.labels)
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


def _by_name(names: Sequence[str], known: Sequence[str], rename: Mapping[str, str]) -> Indices:
    """A renamed class goes to its new name, or else to whichever class will be given that name."""
    new_names, new_known = renamed(names, rename), renamed(known, rename)
    direct = match_classes(new_names, known)
    keeps_name = np.array([old == new for old, new in zip(known, new_known, strict=True)] + [False])
    return np.where(keeps_name[direct], direct, match_classes(new_names, new_known))
