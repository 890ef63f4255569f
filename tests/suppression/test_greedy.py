import tracemalloc

import numpy as np
import onnxruntime
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detcore import iou, nms, nms_trace
from tests.box_crowds import STRAYS, aerial, background, clustered
from tests.suppression.oracles import onnx_nms_model, plain_nms, run_onnx_nms


def on_a_grid(rng, count):
    """Whole numbers: tied scores, equal boxes, boxes with no area, IoUs exactly on the limit."""
    corner = rng.integers(-20, 20, (count, 2))
    return np.hstack([corner, corner + rng.integers(0, 9, (count, 2))]), rng.integers(0, 9, count)


def every_scale(rng, count):
    corner = rng.normal(size=(count, 2)) * 10 ** rng.uniform(-9, 6, (count, 1))
    return np.hstack(
        [corner, corner + abs(corner) * 10 ** rng.uniform(0, 2, (count, 2))]
    ), rng.random(count)


def chain(rng, count):
    left = np.arange(count)[:, None] * 2.0
    return left * [1, 0, 1, 0] + [0, 0, 10, 10], -left[:, 0]


def with_strays(rng, count):
    boxes, scores = aerial(rng, count)
    boxes[rng.integers(count, size=len(STRAYS))] = list(STRAYS.values())
    return boxes, scores


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    kind=st.sampled_from(
        [background, clustered, aerial, on_a_grid, every_scale, chain, with_strays]
    ),
    count=st.sampled_from([1, 7, 200, 201, 600, 2500]),
    iou_limit=st.sampled_from([0, 0.05, 1 / 3, 0.5, 0.7, 0.95, 1]),
    classes=st.sampled_from([None, 2, 30]),
    max_kept=st.sampled_from([None, None, 0, 100]),
    seed=st.integers(0, 2**32),
)
def test_equals_the_plain_loop(kind, count, iou_limit, classes, max_kept, seed):
    rng = np.random.default_rng(seed)
    boxes, scores = kind(rng, count)
    labels = classes and (rng.integers(classes, size=count) - 1) * 2**19
    expected, removed_by = plain_nms(boxes, scores, labels, iou_limit)
    kept = nms(boxes, scores, labels=labels, iou_limit=iou_limit, max_kept=max_kept)
    assert kept.tolist() == expected[:max_kept]
    trace = nms_trace(boxes, scores, labels=labels, iou_limit=iou_limit)
    assert trace.kept.tolist() == expected
    assert trace.suppressed_by.tolist() == removed_by


@pytest.mark.parametrize("kind", [background, clustered, aerial])
def test_equals_onnx_runtime(kind):
    boxes, scores = (part.astype(np.float32) for part in kind(np.random.default_rng(1), 8400))
    session = onnxruntime.InferenceSession(onnx_nms_model(0.5))
    assert nms(boxes, scores).tolist() == run_onnx_nms(session, boxes, scores).tolist()


def test_one_vehicle_with_three_labels():
    boxes = [[10, 10, 110, 60], [11, 10, 111, 61], [10, 11, 109, 60]]
    scores = [0.38, 0.31, 0.22]
    assert nms(boxes, scores, labels=["car", "truck", "bus"]).tolist() == [0, 1, 2]
    assert nms(boxes, scores).tolist() == [0]


def test_the_limit_itself_survives_and_the_floor_itself_is_kept():
    boxes = [[0, 0, 10, 10], [0, 0, 10, 5]]
    assert nms(boxes, [0.9, 0.3], iou_limit=0.5, min_score=0.3).tolist() == [0, 1]
    assert nms(boxes, [0.9, 0.3], iou_limit=0.49).tolist() == [0]
    assert nms(boxes, [0.9, 0.3], min_score=0.31).tolist() == [0]


def test_the_floor_gives_the_same_boxes_before_or_after():
    boxes, scores = background(np.random.default_rng(2), 2000)
    after = [index for index in nms(boxes, scores) if scores[index] >= 0.05]
    assert nms(boxes, scores, min_score=0.05).tolist() == after


def test_the_trace_gives_each_overlap():
    boxes = [[0, 0, 10, 10], [1, 0, 11, 10], [50, 0, 60, 10], [1, 0, 11, 10]]
    trace = nms_trace(boxes, [0.8, 0.9, 0.7, 0.1], min_score=0.2)
    assert trace.removed_by(1).tolist() == [0]
    assert trace.overlap.tolist() == [iou(boxes[0], boxes[1]).item(), 0, 0, 0]


def test_nothing_in_nothing_out():
    assert nms([], [], labels=[]).shape == (0,)
    assert nms([], []).dtype == np.int64
    assert nms_trace([], []).kept.shape == (0,)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scores": [0.5]}, "2 boxes"),
        ({"scores": [0.5, np.nan]}, "finite"),
        ({"labels": [1]}, "labels"),
        ({"iou_limit": 50}, "from 0 to 1"),
        ({"min_score": np.nan}, "number"),
        ({"max_kept": -1}, "None for no cap"),
        ({"boxes": [[2, 1, 1, 2]] * 2}, "layout"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        nms(**{"boxes": [[0, 0, 1, 1]] * 2, "scores": [0.5, 0.4], **options})


def test_a_pile_of_equal_boxes_needs_little_memory():
    boxes = np.tile([0.0, 0, 10, 10], (50_000, 1))
    tracemalloc.start()
    kept = nms(boxes, np.ones(len(boxes)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert kept.tolist() == [0]
    assert peak < 20 * boxes.nbytes
