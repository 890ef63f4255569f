"""Two detectors on the same labels."""

from dataclasses import replace

import numpy as np
import pytest

from detcore import compare, evaluate
from detcore.evaluation import PROTOCOLS, SIZES, DetectionSet, Pictures, Truth
from detcore.evaluation.coco import coco_rankings
from detcore.evaluation.resampling import draws
from detcore.evaluation.voc import voc_ranking
from tests.evaluation.made_up import awkward, coco_like, rivals
from tests.formats.helpers import refused


def groups(comparison):
    return [comparison.overall, *comparison.by_class.values(), *comparison.by_size.values()]


def differences(comparison):
    return [one for group in groups(comparison) for one in group.figures.values() if one]


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("seed", range(8))
def test_each_side_has_evaluates_figures(seed, protocol):
    truth, a = awkward(seed).loaded()
    runs = {"a": a, "b": a.take(np.arange(len(a)) % 3 > 0)}
    rules = {"protocol": protocol, "match_iou": 0.4}
    result = compare(truth, *runs.values(), **rules)
    for side, found in runs.items():
        alone = evaluate(truth, found, **rules)
        pairs = [(result.overall, alone.summary)]
        pairs += [(result.by_class[name], own) for name, own in alone.class_summaries.items()]
        if protocol == "coco":
            pairs += [(result.by_size[s], {"AP": alone.summary[f"AP{s[0]}"]}) for s in SIZES]
        for group, expected in pairs:
            for name in group.figures.keys() & expected.keys():
                assert getattr(group.figures[name], side, None) == expected[name]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_resample_scores_as_a_set_with_those_pictures_copied(protocol):
    truth, found = coco_like(3, pictures=20, detections=900, classes=4).loaded()
    found = replace(found, scores=found.scores + np.arange(len(found)) * 1e-9)  # no ties
    truth = replace(truth, crowd=np.arange(len(truth)) % 9 == 0)

    def rankings(truth, found):
        if protocol == "coco":
            return list(coco_rankings(truth, found)[0])
        matching = evaluate(truth, found, protocol=protocol).matching
        return [voc_ranking(matching, size) for size in (None, *SIZES)]

    def copied(side, pictures):
        rows = [np.flatnonzero(side.picture == picture) for picture in pictures]
        new_picture = np.repeat(np.arange(len(rows)), [len(some) for some in rows])
        return replace(side.take(np.concatenate(rows)), picture=new_picture)

    drawn = next(draws(20, 4, 4))
    at_once = np.array([ranking.resampled(drawn) for ranking in rankings(truth, found)])
    for turn, times in enumerate(drawn):
        pictures = np.repeat(np.arange(20), times)
        again = rankings(copied(truth, pictures), copied(found, pictures))
        expected = [ranking.average_precisions() for ranking in again]
        np.testing.assert_allclose(at_once[:, :, turn], expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize(
    ("protocol", "world"),
    [
        ("voc", {"pictures": 12, "classes": 2}),
        ("voc07", {"pictures": 30}),
        ("voc", {"pictures": 15, "classes": 20}),  # most classes are in one or two pictures
        ("voc", {"pictures": 72, "cameras": 12}),
        ("coco", {"pictures": 30, "skills": (0, 1)}),
    ],
)
def test_95_intervals_in_100_hold_the_true_difference(protocol, world):
    def gap(seed, **changes):
        return compare(*rivals(seed, **world | changes), protocol=protocol).overall.figures["AP"]

    true = 0
    if "skills" in world:
        truth, *runs = rivals(0, **world | {"pictures": 30_000})
        a, b = (evaluate(truth, found).summary["AP"] for found in runs)
        true = b - a
    intervals = [gap(seed).interval for seed in range(1, 301)]
    assert 0.91 <= np.mean([low <= true <= high for low, high in intervals]) <= 0.99


def test_pairing_shows_a_difference_far_smaller_than_either_detectors_own_spread():
    truth, a, _ = rivals(0, 200)
    gap = compare(truth, a, a.take(np.arange(len(a)) % 40 > 0)).overall.figures["AP"]
    assert gap.finding == "a_higher"
    assert -0.02 < gap.interval[0] < gap.difference < gap.interval[1] < 0


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_detector_does_not_differ_from_itself(protocol):
    truth, a, _ = rivals(1, 60, cameras=3)
    result = compare(truth, a, a, protocol=protocol)
    found = {(one.difference, one.interval, one.finding) for one in differences(result)}
    assert found == {(0, (0, 0), "could_be_chance")}
    assert not (result.only_a | result.only_b).any()


def test_swapping_the_detectors_mirrors_everything():
    truth, a, b = rivals(2, 60, skills=(0, 1.5))
    forth, back = compare(truth, a, b), compare(truth, b, a)
    assert [one.overall.figures["AP"].finding for one in (forth, back)] == ["b_higher", "a_higher"]
    for one, other in zip(differences(forth), differences(back), strict=True):
        assert (one.a, one.b, one.difference) == (other.b, other.a, -other.difference)
        assert one.interval == (-other.interval[1], -other.interval[0])
    assert [(g.only_a, g.only_b) for g in groups(forth)] == [
        (g.only_b, g.only_a) for g in groups(back)
    ]


@pytest.mark.parametrize(("holding", "finding"), [(9, "too_few_pictures"), (10, "b_higher")])
def test_only_pictures_with_objects_help_to_tell(holding, finding):
    boxes, picture = [[0, 0, 10, 10]] * holding, np.arange(holding)
    truth = Truth.from_arrays(boxes, picture=picture, pictures=Pictures.numbered(500))
    perfect = DetectionSet.from_arrays(boxes, [0.9] * holding, picture=picture)
    result = compare(truth, DetectionSet.from_arrays([], []), perfect)
    gap = result.overall.figures["AP"]
    assert (gap.difference, gap.finding, gap.interval is None) == (1, finding, holding == 9)
    assert result.by_size["large"].figures == {"AP": None, "AP50": None}


def test_voc_by_size_leaves_out_the_boxes_of_other_sizes():
    small, large = [0, 0, 10, 10], [100, 100, 300, 300]
    alarm_first = DetectionSet.from_arrays([[400, 0, 600, 200], large, small], [0.9, 0.8, 0.7])
    sizes = compare(Truth.from_arrays([small, large]), *[alarm_first] * 2, protocol="voc").by_size
    assert [sizes[size].figures["AP"].a for size in ("small", "large")] == [1, 0.5]


def test_each_detector_has_its_own_threshold_so_the_scale_of_scores_does_not_matter():
    truth, a, _ = rivals(3, 30)
    timid = replace(a, scores=a.scores / 4)
    fair = compare(truth, a, timid)
    assert fair.b.min_score == fair.a.min_score / 4
    assert (fair.overall.only_a, fair.overall.only_b) == (0, 0)
    shared = compare(truth, a, timid, min_score=0.5)
    assert shared.overall.only_a == shared.a.at_threshold.tp > 0
    assert compare(truth, a, timid, min_score=(0.5, 0.125)).overall.only_a == 0
    refused(compare, truth, a, a, min_score=(0.1, 0.2, 0.3), saying=["min_score", "or two"])
