"""Any set, written as each tool writes it, reads back as the same boxes."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detcore.formats import read_detections, read_truth
from detcore.formats.pair_classes import class_key
from tests.formats.exports import DETECTION_WRITERS, SIZES, TRUTH_WRITERS, MadeUp

SEEDED = settings(max_examples=25, deadline=None, derandomize=True)
# Eighths of a pixel are exact in every format, as fractions and percentages too.
EIGHTHS = st.integers(16, 1000).map(lambda count: count / 8)
BOXES = st.lists(EIGHTHS, min_size=4, max_size=4)
CLASS_NAMES = st.from_regex(r"[a-zก-ฮé]([a-zA-Z0-9ก-ฮ &<>'\",;:#=-]{0,8}[a-z])?", fullmatch=True)
STEMS = st.from_regex(r"(cam1/|กล้อง 2/)?x[a-z0-9ก-ฮ&,'-]{0,6}(\.01)?", fullmatch=True)


@st.composite
def sets(draw):
    classes = draw(st.lists(CLASS_NAMES, min_size=1, max_size=4, unique_by=class_key))
    names = [f"{stem}.png" for stem in ["top", *draw(st.lists(STEMS, max_size=3, unique=True))]]
    labels = st.integers(0, len(classes) - 1)

    def per_picture(*columns):
        rows = st.tuples(*columns)
        return [draw(st.lists(rows, min_size=name == names[0], max_size=4)) for name in names]

    sizes = [draw(st.sampled_from(SIZES)) for _ in names]
    found = per_picture(labels, BOXES, st.floats(0, 1))
    return MadeUp(names, sizes, per_picture(labels, BOXES), found, classes)


def rows_of(side, truth):
    stems = [name.partition("_png.rf.")[0].removesuffix(".png") for name in truth.pictures.names]
    scores = getattr(side, "scores", side.box_areas).tolist()
    columns = side.picture.tolist(), side.labels.tolist(), side.boxes.round(9).tolist(), scores
    return sorted(
        (stems[picture], truth.class_names[label], box, round(score, 6))
        for picture, label, box, score in zip(*columns, strict=True)
    )


@pytest.mark.parametrize("form", TRUTH_WRITERS)
@SEEDED
@given(sets())
def test_labels(form, made_up):
    expected = made_up.evaluation().truth
    with tempfile.TemporaryDirectory() as folder:
        truth = read_truth(TRUTH_WRITERS[form](made_up, Path(folder)))
    assert rows_of(truth, truth) == rows_of(expected, expected)
    assert len(truth.pictures) == len(made_up.names)


@pytest.mark.parametrize("form", DETECTION_WRITERS)
@SEEDED
@given(sets())
def test_detections(form, made_up):
    expected = made_up.evaluation().detections
    with tempfile.TemporaryDirectory() as folder:
        truth = read_truth(TRUTH_WRITERS["coco"](made_up, Path(folder, "truth")))
        path = DETECTION_WRITERS[form](made_up, Path(folder, "found"))
        # The two sides are drawn apart, so by chance another reading may fit.
        found = read_detections(path, truth, class_offset=0, as_written=True)
    assert rows_of(found, truth) == rows_of(expected, truth)
