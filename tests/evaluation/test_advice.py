"""Advice equals trying every threshold, and intervals are as wide as they should be."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detcore.evaluation import (
    Count,
    DetectionSet,
    Goals,
    Pictures,
    Truth,
    evaluate,
    intervals,
    match,
    recall_interval,
)
from tests.evaluation.made_up import awkward, coco_like

BOX = [0, 0, 10, 10]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 2**32), st.sampled_from([0.2, 0.5, 0.9]), st.sampled_from([0.2, 1, 7]))
def test_advice_equals_trying_every_score(seed, required, miss_cost):
    truth, found = (awkward(seed) if seed % 2 else coco_like(seed, 4, 50, classes=2)).loaded()
    goals = Goals(precision=required, recall=required, miss_cost=miss_cost)
    result = evaluate(truth, found, goals=goals)
    matching = result.matching
    judged = ~matching.ignored
    tried = [matching.counts(score) for score in sorted(set(found.scores[judged]), reverse=True)]
    useful = [counts for counts in tried if counts.tp]
    nothing = matching.counts(2)

    def highest(options, merit):
        return max(options, key=merit, default=None)

    def cheapest(cost):
        return min((one for one in tried if cost(one) <= cost(nothing)), key=cost, default=None)

    expected = {
        "best_f1": highest(useful, lambda one: one.f1),
        "most_recall": highest([c for c in useful if c.precision >= required], lambda c: c.tp),
        "most_precision": highest(
            [c for c in useful if c.recall >= required], lambda c: (c.precision, c.tp)
        ),
        "lowest_cost": cheapest(goals.cost),
    }
    assert {goal: (one := result.advice[goal]) and one.counts for goal in expected} == expected


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 2**32), st.integers(1, 3), st.sampled_from(["coco", "voc"]))
def test_counting_advice_equals_trying_every_score(seed, cameras, protocol):
    made_up = awkward(seed) if seed % 2 else coco_like(seed, 4, 50, classes=2)
    truth, found = made_up.loaded(cameras=cameras)
    result, objects = evaluate(truth, found, protocol=protocol), truth.take(~truth.crowd)
    camera = truth.pictures.cameras[1]

    def miscount(score, group):
        boxes, labelled = Counter(group(found.take(found.scores >= score))), Counter(group(objects))
        return (boxes - labelled).total() + (labelled - boxes).total()

    def by_camera(score):
        return miscount(score, lambda rows: camera[rows.picture])

    def in_total(score):
        return miscount(score, lambda rows: [0] * len(rows))

    useful = [score for score in set(found.scores) if by_camera(score) <= len(objects)]
    best = min(useful, key=lambda score: (by_camera(score), in_total(score), -score), default=None)
    advice = result.advice["smallest_counting_error"]
    assert (advice and advice.counts.min_score) == best
    if advice:
        error = miscount(best, lambda rows: zip(rows.picture, rows.labels, strict=True))
        assert result.counting_error == error / len(truth.pictures)
        assert sum(abs(one.difference) for one in result.counting.cameras.values()) == by_camera(
            best
        )


def test_mixed_up_classes_do_not_make_the_advised_count_too_low():
    boxes = [[20 * place, 0, 20 * place + 10, 10] for place in range(4)]
    truth = Truth.from_arrays(boxes, class_names=["car", "truck"])
    found = DetectionSet.from_arrays(boxes, [0.9, 0.8, 0.7, 0.6], labels=[0, 0, 1, 1])
    counting = evaluate(truth, found).counting
    assert (counting.min_score, counting.total) == (0.6, Count(counted=4, labelled=4))
    assert counting.classes == {"car": Count(2, 4), "truck": Count(2, 0)}


def one_object_each(found, cameras=None):
    """A picture for each flag, with its one object found or not."""
    count = len(found)
    names = [f"{cameras[n]}/{n}" if cameras else str(n) for n in range(count)]
    truth = Truth.from_arrays([BOX] * count, picture=range(count), pictures=Pictures(names))
    hits = np.flatnonzero(found)
    return truth, DetectionSet.from_arrays([BOX] * len(hits), [0.9] * len(hits), picture=hits)


def test_independent_pictures_give_the_textbook_interval():
    matching = match(*one_object_each([True, False] * 200))
    margin = 1.96 * np.sqrt(0.25 / 400)
    assert intervals(matching).recall == pytest.approx((0.5 - margin, 0.5 + margin), abs=0.008)
    assert intervals(matching).recall == recall_interval(matching)
    assert intervals(matching).unit == "pictures"


def test_near_copies_from_one_camera_widen_it():
    cameras = [n // 40 for n in range(400)]
    result = intervals(match(*one_object_each([c % 2 == 0 for c in cameras], cameras)))
    assert (result.unit, result.units) == ("cameras", 10)
    assert result.recall == pytest.approx((0.2, 0.8))


def test_cameras_that_agree_by_luck_do_not_narrow_it():
    found = [True, False] * 200
    with_cameras = intervals(match(*one_object_each(found, [n // 200 for n in range(400)])))
    assert with_cameras.recall == intervals(match(*one_object_each(found))).recall


def test_a_few_successes_are_not_certainty():
    assert intervals(match(*one_object_each([True] * 3))).recall == pytest.approx(
        (0.4385, 1), abs=1e-4
    )


def test_no_interval_for_one_picture_or_an_undefined_figure():
    assert intervals(match(*one_object_each([True]))).recall is None
    matching = match(*one_object_each([False] * 5))
    assert intervals(matching).precision is None
    assert recall_interval(matching, objects=np.zeros(5, bool)) is None


def test_intervals_cover_the_true_recall_when_objects_share_their_pictures_luck():
    rng = np.random.default_rng(0)
    picture = np.repeat(np.arange(60), 8)
    boxes = np.tile(np.arange(8)[:, None] * [20, 0, 20, 0] + BOX, (60, 1))
    truth = Truth.from_arrays(boxes, picture=picture, pictures=60)
    perfect = DetectionSet.from_arrays(boxes, np.ones(480), picture=picture)
    covered = 0
    for _ in range(200):
        found = rng.random(480) < rng.beta(0.7, 0.3, 60)[picture]
        low, high = recall_interval(match(truth, perfect.take(found)))
        covered += low <= 0.7 <= high
    assert 180 <= covered <= 198


def test_the_worst_camera_has_the_most_mistakes_per_object():
    cameras = ["busy"] * 10 + ["quiet"] * 2
    result = evaluate(*one_object_each([True] * 7 + [False] * 4 + [True], cameras))
    assert {name: one.fn for name, one in result.cameras.items()} == {"quiet": 1, "busy": 3}
    assert next(iter(result.cameras)) == "quiet"
