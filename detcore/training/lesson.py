"""A whole lesson: choose a size, hold pictures back, learn, measure, then learn from them too."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np

from detcore.boxes import Flags, Floats, area, clip
from detcore.detections import AnswerKey, Candidates, Detections
from detcore.evaluation import DetectionSet, Evaluation, Truth, evaluate
from detcore.suppression import nms
from detcore.training.cells import Cells, centres
from detcore.training.fitting import fit
from detcore.training.head import Head, Numbers, boxes_of, forward, sigmoid
from detcore.training.holding_back import groups, held_back, sketch
from detcore.training.views import Pixels, Size, input_size, view
from detcore.wording import InputError, t

STEPS, LAST_STEPS = 500, 600
VIEWS, MOST_VIEWS_EACH = 120, 16
CELLS_KEPT = 100_000  # in all, so that memory does not grow with the pictures
IOU_LIMIT, LOWEST_SCORE, USUAL_MIN_SCORE = 0.35, 0.05, 0.3
FEWEST_PICTURES, FEWEST_OBJECTS = 3, 20  # held back, for a score that tells anything

Backbone = Callable[[Pixels, Size], Awaitable[Numbers]]
"""A picture, resized to that size, as features (rows, columns, width)."""


class Labelled(NamedTuple):
    """A picture that is read when it is needed, and its objects, in fractions of its sides."""

    read: Callable[[], Awaitable[Pixels]]
    key: AnswerKey


class Step(NamedTuple):
    stage: Literal["reading", "looking", "learning"]
    done: int
    total: int
    loss: float | None = None


@dataclass(frozen=True, eq=False)
class Taught:
    head: Head
    """It takes the backbone's features as they are."""
    size: Size
    class_names: tuple[str, ...]
    held: Flags
    """For each picture, whether it was held back for `score`."""
    copies: int
    """How many pictures are near-copies of another."""
    score: Evaluation | None
    """On the held-back pictures, before the head learnt from them too. None if there are none."""

    @property
    def can_tell(self) -> bool:
        objects = int((~self.score.truth.crowd).sum()) if self.score else 0
        return bool(self.held.sum() >= FEWEST_PICTURES) and objects >= FEWEST_OBJECTS

    @property
    def min_score(self) -> float:
        """The threshold at which the held-back pictures were counted best."""
        counting = self.score.counting if self.score and self.can_tell else None
        return round(counting.min_score, 2) if counting else USUAL_MIN_SCORE


async def teach(
    pictures: Sequence[Labelled], backbone: Backbone, seed: int = 0
) -> AsyncIterator[Step | Taught]:
    """Yields its progress, and last of all the result. Every picture must have an object."""
    random, names = np.random.default_rng(seed), pictures[0].key.class_names
    objects = [one.key.take(~one.key.crowd) for one in pictures]
    sketches, sizes = [], []
    for done, one in enumerate(pictures, start=1):
        pixels = await one.read()
        sketches.append(sketch(pixels))
        sizes.append((pixels.shape[1], pixels.shape[0]))
        yield Step("reading", done, len(pictures))
    labels = [key.labels for key in objects]
    size = input_size(np.vstack([key.boxes for key in objects]), np.concatenate(labels), sizes)
    numbers = groups(sketches)
    held = held_back(numbers, labels, random)

    each = min(max(2, round(VIEWS / len(pictures))), MOST_VIEWS_EACH)
    parts: list[Cells] = []
    order = np.argsort(held, kind="stable").tolist()  # the held-back come last
    for done, one in enumerate((pictures[at] for at in order), start=1):
        pixels, most = await one.read(), CELLS_KEPT // (each * len(pictures))
        for number in range(each):
            shown = view(pixels, size, number, random)
            features = await backbone(shown.picture, shown.size)
            parts.append(_cells(features, one.key, shown.is_mirrored, most, random))
        yield Step("looking", done, len(pictures))
    cells = Cells.joined(parts)
    first = cells.as_far_as(parts[: each * int((~held).sum())])
    parts.clear()
    if not len(first.background):
        raise InputError(t("The labels leave no background to learn from."))
    mean, spread = _standardise(cells, first.background)

    usual_size = np.exp(np.log(first.boxes[:, 2:] - first.boxes[:, :2]).mean(axis=0))
    head, score = Head.untrained(len(mean), len(names), usual_size, random), None
    for done, value in enumerate(fit(head, first, STEPS, random), start=1):
        yield Step("learning", done, STEPS + LAST_STEPS, value)
    if held.any():
        tested, so_far = list(compress(pictures, held)), _folded(head, mean, spread)
        found = [detect(so_far, await backbone(await one.read(), size), names) for one in tested]
        truth = Truth.from_keys([one.key for one in tested])
        score = evaluate(truth, DetectionSet.from_detections(found, truth))
    for done, value in enumerate(fit(head, cells, LAST_STEPS, random), start=STEPS + 1):
        yield Step("learning", done, STEPS + LAST_STEPS, value)
    copies = len(numbers) - len(np.unique(numbers))
    yield Taught(_folded(head, mean, spread), size, names, held, copies, score)


def detect(head: Head, features: Numbers, class_names: tuple[str, ...]) -> Detections:
    """What a taught head finds in a picture's features, in fractions of its sides."""
    rows, columns, width = features.shape
    _, answers = forward(head, features.reshape(-1, width))
    boxes = (boxes_of(answers) + np.tile(centres(rows, columns), 2)) / ([columns, rows] * 2)
    scores = sigmoid(answers[:, 4:]).astype(np.float64)
    likely = Candidates(clip(boxes, 1, 1), scores, class_names).best_class().above(LOWEST_SCORE)
    likely = likely.take(area(likely.boxes) > 0)
    return likely.take(nms(likely.boxes, likely.scores, labels=likely.labels, iou_limit=IOU_LIMIT))


def _cells(
    features: Numbers, key: AnswerKey, is_mirrored: bool, most: int, random: np.random.Generator
) -> Cells:
    boxes: Floats = key.boxes
    if is_mirrored:
        boxes = np.column_stack([1 - boxes[:, 2], boxes[:, 1], 1 - boxes[:, 0], boxes[:, 3]])
    boxes = boxes * np.tile(features.shape[1::-1], 2)
    required = ~key.crowd
    return Cells.sampled(
        features, boxes[required], key.labels[required], boxes[key.crowd], most, random
    )


def _standardise(cells: Cells, typical: Numbers) -> tuple[Numbers, Numbers]:
    """Gives every feature a mean of 0 and a spread of 1, in place, so that all learn alike."""
    some = typical[:: 1 + len(typical) // 10_000]
    mean, spread = some.mean(axis=0), some.std(axis=0) + 0.1
    for features in (cells.on_objects, cells.background):
        features -= mean
        features /= spread
    return mean, spread


def _folded(head: Head, mean: Numbers, spread: Numbers) -> Head:
    """A copy that does its own standardising."""
    first = head.first / spread[:, None]
    return Head(first, head.first_bias - mean @ first, head.second.copy(), head.second_bias.copy())
