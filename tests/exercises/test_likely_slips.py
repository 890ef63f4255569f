"""A half-mended exercise gets the feedback that names its slip."""

import pytest

from detcore.book import current_book
from detcore.press.live.cells import Cell, split_cells
from detcore.press.live.exercises import check_attempt


@pytest.mark.parametrize(
    ("name", "right", "slip", "feedback"),
    [
        ("boxes", "cx - w / 2, cy - h / 2", "cx, cy", "starts at the centre"),
        ("boxes", "cx + w / 2, cy + h / 2", "w, h", "are a size"),
        ("boxes", "cy * height", "cy * width", "Check y1 and y2"),
        ("iou", "area_b - both", "area_b", "counted twice"),
        ("iou", "max(width, 0) * max(height, 0)", "width * height", "What sign"),
        ("iou", "max(width, 0) * max(height, 0)", "max(width * height, 0)", "Two negative"),
        ("anchors", "tx / 10", "tx", "ten times too far"),
        ("anchors", "aw * tx", "tx", "half an anchor"),
        ("anchors", "tw / 5", "tw", "divide tw"),
        ("inside", " * side * side", "", "used at every cell"),
        ("inside", "k * k * m", "k * k * n", "each of the m channels"),
    ],
)
def test_feedback_names_the_slip(name, right, slip, feedback):
    script = current_book().examples / name / "exercise.py"
    cells = split_cells(script.read_text(encoding="utf-8"), script.name)
    assert check_attempt(cells["solution"], cells["check"]).passed
    verdict = check_attempt(Cell(cells["solution"].code.replace(right, slip)), cells["check"])
    assert not verdict.passed
    assert feedback in verdict.html
