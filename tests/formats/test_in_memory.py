"""`evaluate` on what a program holds, and its result in a notebook."""

from pathlib import Path

import numpy as np
import pytest

import detcore
from detcore import evaluation, formats
from detcore.detections import Detections
from detcore.figures import plain_text
from tests.formats.helpers import by_id, coco, refused

CORNERS = [[10.0, 20, 40, 60]]


class Tensor:
    """Like PyTorch's while it tracks gradients: NumPy may not read it until it is detached."""

    def __init__(self, values, detached=False):
        self.values, self.detached = values, detached

    def detach(self):
        return Tensor(self.values, detached=True)

    def __array__(self, dtype=None, copy=None):
        if not self.detached:
            raise RuntimeError("Can't call numpy() on Tensor that requires grad.")
        return np.asarray(self.values, dtype)


def found(boxes=CORNERS, name="car"):
    boxes = np.reshape(boxes, (-1, 4))
    return Detections(boxes, np.full(len(boxes), 0.9), np.ones(len(boxes), int), ("bus", name))


def test_there_is_one_evaluate():
    assert detcore.evaluate is formats.evaluate is evaluation.evaluate


@pytest.mark.parametrize(
    "detections",
    [
        [by_id(np.int64(1), bbox=np.float32([10, 20, 30, 40]), score=Tensor(0.9))],
        coco(score=0.9),
        found(),
        [found()],
        {"a.jpg": found()},
        {Path("photos/a.jpg"): found()},
        {1: found()},
        [{"boxes": Tensor(CORNERS), "scores": Tensor([0.9]), "labels": Tensor([1])}],
        {"boxes": CORNERS, "scores": [0.9], "labels": ["car"]},
    ],
)
def test_a_loaded_coco_dictionary_against_each_form(detections):
    assert detcore.evaluate(coco(), detections).summary["AP"] == 1


@pytest.mark.parametrize("wrap", [list, np.array, Tensor])
def test_torchvisions_lists(wrap):
    def entry(**fields):
        return {key: wrap(values) for key, values in fields.items()}

    targets = [
        entry(boxes=CORNERS * 2, labels=[3, 5], iscrowd=[0, 1], area=[99, 50], image_id=[9]),
        entry(boxes=[], labels=[], image_id=[4]),
    ]
    outputs = [
        entry(boxes=CORNERS, labels=[3], scores=[0.6]),
        entry(boxes=CORNERS, labels=[3], scores=[0.9]),
    ]
    summary = detcore.evaluate(targets, outputs).summary
    assert (summary["AP"], summary["ARs"], summary["ARm"]) == (0.5, 1, None)


@pytest.mark.parametrize("step", [1, -1])
def test_a_list_follows_the_files_order_or_its_ids(step):
    truth = coco(["a.jpg", "b.jpg"], ids=[7, 2])
    del truth["annotations"][1]
    assert detcore.evaluate(truth, [found(), found([])][::step]).summary["AP"] == 1


@pytest.mark.parametrize(
    ("detections", "saying"),
    [
        ([found(), found()], ["in the labels: 1", "in this list: 2"]),
        ([{"boxes": CORNERS, "scores": [0.9, 0.8]}], ["entry 1", "“scores” has 2"]),
        ([{"boxes": CORNERS, "labels": [1]}], ["no score"]),
        ([{"boxes": [[9, 9, 1, 1]], "scores": [0.9]}], ["entry 1", "inverted"]),
        (np.zeros((1, 6)), ["ndarray", '"boxes"']),
        ([None], ["entry 1", "NoneType"]),
    ],
)
def test_what_cannot_be_read_is_named(detections, saying):
    refused(detcore.evaluate, coco(), detections, saying=["detections", *saying])


def test_the_ideas_take_tensors_and_detections():
    assert detcore.iou(Tensor(CORNERS), found()).tolist() == [[1]]
    assert detcore.nms(Tensor(CORNERS * 2), Tensor([0.1, 0.9]), labels=Tensor([1, 1])) == [1]


def test_results_are_tables_in_a_notebook():
    name = "<b>car"
    rows = plain_text(found(name=name)._repr_html_()).splitlines()
    assert rows[-1] == "<b>car | 0.90 | 10.00 | 20.00 | 40.00 | 60.00"
    assert "100 of 150" in found(CORNERS * 150)._repr_html_()
    text = plain_text(detcore.evaluate(coco(classes=[name]), found(name=name))._repr_html_())
    assert "AP50" in text and "<b>car | 1 |" in text
