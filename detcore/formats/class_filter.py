"""Choosing, renaming and merging classes, the same way for every command."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from detcore.boxes import Flags, Indices
from detcore.detections import Detections
from detcore.evaluation.counting import counted_once
from detcore.formats.files import examples, quoted
from detcore.formats.pair_classes import match_classes, renamed
from detcore.formats.table import Numbering
from detcore.wording import InputError, t


@dataclass(frozen=True, eq=False)
class ClassFilter:
    """What becomes of each class in a list.

    >>> vehicles = ClassFilter.checked(["car", "dog", "bus"], {"bus": "car"}, only=["car"])
    >>> vehicles.class_names, vehicles.new_labels.tolist(), vehicles.merged
    (('car',), [0, -1, 0], ('car',))
    """

    class_names: tuple[str, ...]
    new_labels: Indices
    """For each of the original classes, its index in `class_names`, or -1 if it is left out."""

    @classmethod
    def of(
        cls,
        names: Sequence[str],
        rename: Mapping[str, str],
        *,
        only: Collection[str] = (),
        ignore: Collection[str] = (),
    ) -> Self:
        """Classes that end up with one name become one. `only` and `ignore` take either name."""
        new_names = _new_names(names, rename)

        def among(listed: Collection[str]) -> Flags:
            by_old, by_new = (match_classes(known, list(listed)) for known in (names, new_names))
            return (by_old >= 0) | (by_new >= 0)

        stays = ~among(ignore) & (among(only) if only else True)
        kept = Numbering[str]()
        labels = [kept[name] if stay else -1 for name, stay in zip(new_names, stays, strict=True)]
        return cls(tuple(kept), np.array(labels, np.int64))

    @classmethod
    def checked(
        cls, names: Sequence[str], rename: Mapping[str, str], *, only: Collection[str] = ()
    ) -> Self:
        """The same, but a rule about a class that is not in `names` is refused."""
        check_classes_exist(rename, names)
        check_classes_exist(only, [*_new_names(names, rename), *names])
        return cls.of(names, rename, only=only)

    @property
    def merged(self) -> tuple[str, ...]:
        """The classes that several of the original ones went into."""
        parts = Counter(self.new_labels.tolist())
        return tuple(name for label, name in enumerate(self.class_names) if parts[label] > 1)

    def apply(self, detections: Detections) -> Detections:
        """A detector's answer in the new classes. A merged class gives each object one box."""
        labels = self.new_labels[detections.labels]
        found = Detections(detections.boxes, detections.scores, labels, self.class_names)
        found = found.take(labels >= 0)
        merged = np.isin(self.class_names, self.merged)[found.labels]
        return found.take(counted_once(found.boxes, found.scores, found.labels, merged))


def check_classes_exist(wanted: Collection[str], known: Sequence[str]) -> None:
    """A misspelt class would otherwise be left in without a word."""
    for name, index in zip(wanted, match_classes(list(wanted), known), strict=True):
        if index < 0:
            choices = examples(dict.fromkeys(known), 100)
            raise InputError(
                t(
                    "There is no class {name}. Choose from {choices}.",
                    name=quoted(name),
                    choices=choices,
                )
            )


def _new_names(names: Sequence[str], rename: Mapping[str, str]) -> list[str]:
    """A new name that differs only in case or spacing from a class that stays means that class."""
    targets = list(rename.values())
    staying = [old for old, new in zip(names, renamed(names, rename), strict=True) if old == new]
    spelled = [
        staying[index] if index >= 0 else name
        for name, index in zip(targets, match_classes(targets, staying), strict=True)
    ]
    return renamed(names, dict(zip(rename, spelled, strict=True)))
