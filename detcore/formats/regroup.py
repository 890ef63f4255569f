"""Merging, renaming and ignoring classes, on both sides at once."""

import csv
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from detcore.boxes import Indices
from detcore.evaluation import DetectionSet, Truth
from detcore.formats.class_filter import ClassFilter
from detcore.formats.files import examples, quoted
from detcore.formats.pair_classes import match_classes
from detcore.wording import InputError, later, t

_Side = TypeVar("_Side", Truth, DetectionSet)


def parse_renames(rules: Iterable[str]) -> dict[str, str]:
    """Rules as people type them. Several old names may share one new name.

    >>> parse_renames(["motorbike = motorcycle", "van,pickup=car"])
    {'motorbike': 'motorcycle', 'van': 'car', 'pickup': 'car'}
    """
    rename: dict[str, str] = {}
    for rule in filter(str.strip, rules):
        left, _, right = rule.partition("=")
        old_names, new = parse_names([left]), right.strip()
        repeated = any(rename.setdefault(old, new) != new for old in old_names)
        if not old_names or not new or "=" in new or repeated:
            raise InputError(
                t(
                    "{rule} is not a renaming. Write OLD=NEW, such as motorbike=motorcycle, and "
                    "give each class one new name.",
                    rule=quoted(rule),
                )
            )
    return rename


def parse_names(lists: Iterable[str]) -> list[str]:
    """Names with commas between. One that holds a comma goes in quotation marks."""
    rows = csv.reader((" ".join(text.splitlines()) for text in lists), skipinitialspace=True)
    return [name.strip() for row in rows for name in row if name.strip()]


def parse_only(lists: Sequence[str]) -> list[str]:
    """The classes that `--only` names. Given but empty, it would silently choose them all."""
    names = parse_names(lists)
    if lists and not names:
        raise InputError(t("--only names no class. Give some, such as --only car,bus."))
    return names


def regroup(
    truth: Truth,
    detections: DetectionSet,
    rename: Mapping[str, str],
    ignore: Collection[str],
    detector_classes: Sequence[str],
) -> tuple[Truth, DetectionSet]:
    """Classes that end up with one name become one class. Ignored ones are set aside."""
    if not rename and not ignore:
        return truth, detections
    old_names = truth.class_names
    classes = ClassFilter.of(old_names, rename, ignore=ignore)
    kept, new_label = classes.class_names, classes.new_labels
    merged = match_classes(ClassFilter.of(detector_classes, rename, ignore=ignore).merged, kept)
    detections = replace(detections, merged_classes=tuple(kept[i] for i in merged if i >= 0))
    notes = list(truth.notes)
    if rename:
        rules = ", ".join(f"{quoted(old)} → {quoted(new)}" for old, new in rename.items())
        notes.append(later("Classes renamed: {rules}.", rules=rules))
    if ignore:
        listed = examples(ignore, len(ignore))
        notes.append(later("Classes ignored: {listed}.", listed=listed))
    truth = replace(truth, class_names=kept, class_ids=None, notes=tuple(notes))
    return _relabel(truth, new_label, old_names), _relabel(detections, new_label, old_names)


def counts_by_name(labels: Indices, names: Sequence[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for name, count in zip(names, np.bincount(labels).tolist(), strict=False):
        counts[name] += count
    return +counts


def _relabel(side: _Side, new_label: Indices, old_names: Sequence[str]) -> _Side:
    labels = new_label[side.labels]
    set_aside = Counter(side.set_aside) + counts_by_name(side.labels[labels < 0], old_names)
    return replace(side, labels=labels, set_aside=dict(set_aside)).take(labels >= 0)
