"""What a detector says about one picture, and what is really in it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from detcore.boxes import Flags, Floats, Indices
from detcore.wording import t

_ROWS_SHOWN = 100


@dataclass(frozen=True, eq=False)
class Detections:
    """Boxes (N, 4), each with one score and one label, an index into `class_names`."""

    boxes: Floats
    scores: Floats
    labels: Indices
    class_names: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.scores)

    def _repr_html_(self) -> str:
        """In a notebook: a row for each of the first boxes."""
        from detcore.figures import table, words

        first = self.take(np.arange(min(len(self), _ROWS_SHOWN)))
        rows = np.column_stack([first.scores, first.boxes]).tolist()
        return table(
            [words.label, words.score, "x1", "y1", "x2", "y2"],
            [[name, *row] for name, row in zip(first.names, rows, strict=True)],
            caption=t("{shown:,} of {count:,} detections", shown=len(first), count=len(self)),
        )

    @property
    def names(self) -> list[str]:
        """The class name of each box."""
        return [self.class_names[label] for label in self.labels.tolist()]

    def take(self, which: ArrayLike) -> "Detections":
        """The rows chosen by indices, such as `nms` returns, or by a mask."""
        rows = _chosen(which)
        return Detections(self.boxes[rows], self.scores[rows], self.labels[rows], self.class_names)

    def above(self, min_score: float) -> "Detections":
        """The boxes whose score is ≥ `min_score`, in their present order."""
        return self.take(self.scores >= min_score)


@dataclass(frozen=True, eq=False)
class Candidates:
    """A detector's raw guesses: boxes (N, 4), each with a score for every class (N, classes)."""

    boxes: Floats
    class_scores: Floats
    class_names: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.boxes)

    def best_class(self) -> Detections:
        """Each box with its highest-scoring class. On a tie the earlier class wins.

        >>> guesses = Candidates(np.array([[0, 0, 4, 4]]), np.array([[0.2, 0.7]]), ("car", "bus"))
        >>> guesses.best_class().names
        ['bus']
        """
        labels = self.class_scores.argmax(axis=1).astype(np.int64)
        scores = self.class_scores[np.arange(len(labels)), labels]
        return Detections(self.boxes, scores, labels, self.class_names)

    def every_class(self, min_score: float) -> Detections:
        """One detection for each pair of box and class that scores ≥ `min_score`."""
        rows, labels = np.nonzero(self.class_scores >= min_score)
        scores = self.class_scores[rows, labels]
        return Detections(self.boxes[rows], scores, labels.astype(np.int64), self.class_names)


@dataclass(frozen=True, eq=False)
class AnswerKey:
    """The objects in one picture.

    `visible` is the share of each that can be seen. An object marked `crowd` is neither required
    nor punished.
    """

    boxes: Floats
    labels: Indices
    class_names: tuple[str, ...]
    crowd: Flags
    visible: Floats

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def names(self) -> list[str]:
        """The class name of each object."""
        return [self.class_names[label] for label in self.labels.tolist()]

    def take(self, which: ArrayLike) -> "AnswerKey":
        """The objects chosen by indices or by a mask."""
        rows = _chosen(which)
        return AnswerKey(
            self.boxes[rows],
            self.labels[rows],
            self.class_names,
            self.crowd[rows],
            self.visible[rows],
        )


def _chosen(which: ArrayLike) -> Indices | Flags:
    rows = np.atleast_1d(which)
    # NumPy makes floats of an empty list, and floats cannot index.
    return rows if rows.size else np.empty(0, dtype=np.int64)
