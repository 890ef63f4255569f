import random
import re

import numpy as np
import pytest

from tests.labs.showing import shown

FIELDS = [box + corner for box in "ab" for corner in ("x1", "y1", "x2", "y2")]


def with_boxes(a, b):
    return shown("iou", **dict(zip(FIELDS, [*a, *b], strict=True)))


@pytest.mark.parametrize(
    ("a", "b", "iou", "story"),
    [
        ([0, 0, 52, 52], [0, 0, 52, 52], "1.00", "a match"),
        ([0, 0, 52, 52], [26, 0, 78, 52], "0.33", "no match"),
        ([0, 0, 10, 10], [0, 0, 10, 5], "0.50", "a match"),  # exactly on the line
        ([0, 0, 125, 80], [0, 0, 102, 49], "0.4998", "= 0.4998. That is under 0.5"),
        ([0, 0, 99, 99], [98, 98, 200, 130], "0.0001", "no match"),  # one pixel shared
        ([0, 0, 52, 52], [52, 0, 104, 52], "0.00", "share no area"),  # touching
        ([0, 0, 10, 10], [20, 20, 30, 30], "0.00", "share no area"),  # apart both ways
        ([5, 5, 5, 5], [5, 5, 5, 5], "0.00", "share no area"),  # shrunk to points
        ([52, 52, 0, 0], [13, 0, 65, 52], "0.60", "a match"),  # dragged inside out
    ],
)
def test_cases_worked_by_hand(a, b, iou, story):
    view = with_boxes(a, b)
    assert view.outputs["iou"] == iou
    assert story in view.html


def test_the_areas_equal_a_count_of_painted_pixels():
    chance = random.Random(0)
    for _ in range(40):
        boxes = [[chance.randint(0, side) for side in (200, 130) * 2] for _ in "ab"]
        painted = np.zeros((2, 130, 200), dtype=bool)
        for sheet, (x1, y1, x2, y2) in zip(painted, boxes, strict=True):
            sheet[min(y1, y2) : max(y1, y2), min(x1, x2) : max(x1, x2)] = True
        outputs = with_boxes(*boxes).outputs
        assert outputs["intersection"] == f"{painted.all(axis=0).sum():,}"
        assert outputs["union"] == f"{painted.any(axis=0).sum():,}"


def test_the_corners_are_shown_to_check_it_by():
    cells = re.findall(r"<td[^>]*>([^<]*)", with_boxes([50, 40, 10, 0], [30, 20, 90, 70]).html)
    assert " ".join(cells) == (
        "Box A 10 0 50 40 1,600 Box B 30 20 90 70 3,000 Intersection 30 20 50 40 400"
    )
