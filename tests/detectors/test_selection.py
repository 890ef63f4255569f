import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from detcore.detections import Candidates, Detections
from detcore.detectors import merge_tiles, read_card, select, tile_windows
from detcore.wording import InputError
from tests.detectors.helpers import write_card


def guesses(card, *rows):
    scores = np.zeros((len(rows), len(card.classes)))
    for row, (_, name, score) in enumerate(rows):
        scores[row, card.classes.index(name)] = score
    return Candidates(np.array([box for box, _, _ in rows], dtype=float), scores, card.classes)


def test_a_box_outside_the_picture_is_on_nothing():
    card = read_card("photo")
    outside = guesses(card, ([0, -40, 50, -5], "Car", 0.9), ([0, 5, 50, 40], "Car", 0.8))
    assert select(card, outside, 100, 100).boxes.tolist() == [[0, 5, 50, 40]]


def test_one_car_is_not_also_a_vehicle_but_its_driver_is_kept():
    card, box = read_card("photo"), [0, 0, 50, 50]
    rows = guesses(card, (box, "Vehicle", 0.6), (box, "Car", 0.7), (box, "Person", 0.5))
    assert select(card, rows, 100, 100).names == ["Car", "Person"]


@pytest.mark.parametrize("min_score", [None, 0.3])
def test_detr_gives_an_object_one_box_and_keeps_a_rider(min_score):
    card, box = read_card("detr"), [0, 0, 50, 50]
    names = ["motorcycle", "motorcycle", "bicycle", "person"]
    rows = guesses(card, *((box, name, 0.99) for name in names))
    assert select(card, rows, 100, 100, min_score=min_score).names == ["motorcycle", "person"]


@pytest.mark.parametrize(
    ("selection", "scores"),
    [
        ("", [0.9, 0.3]),
        ("per_class = false", [0.9]),
        ('overlapping = [["bus", "car"]]', [0.9]),
        ("nms = false", [0.9, 0.8, 0.3]),
        ("min_score = 0.31", [0.9]),
        ("duplicate_weight = 0.5", [0.9, 0.4, 0.3]),
        ("duplicate_weight = 0.25", [0.9, 0.3]),
        ("duplicate_weight = 0.25\nmin_score = 0.1", [0.9, 0.3, 0.2]),
    ],
)
def test_the_card_sets_the_rules(tmp_path, selection, scores):
    card, box = write_card(tmp_path, selection=selection), [-5, 0, 50, 120]
    rows = guesses(card, (box, "bus", 0.3), (box, "car", 0.8), (box, "car", 0.9))
    found = select(card, rows, 100, 100)
    assert found.scores.tolist() == scores
    assert found.boxes[0].tolist() == [0, 0, 50, 100]


@given(st.integers(1, 300), st.integers(1, 300), st.integers(1, 8))
def test_tiles_are_never_empty_and_cover_the_picture(width, height, tiles):
    whole, *grid = tile_windows(width, height, tiles)
    covered = np.zeros((height, width), dtype=bool)
    for x1, y1, x2, y2 in grid:
        assert 0 <= x1 < x2 <= width and 0 <= y1 < y2 <= height
        covered[y1:y2, x1:x2] = True
    assert whole == (0, 0, width, height) and (covered.all() or not grid)


@pytest.mark.parametrize("tiles", [0, -1, 9])
def test_tiles_past_the_limit_are_refused(tiles):
    with pytest.raises(InputError, match="from 1 to 8"):
        tile_windows(100, 100, tiles)


def test_merging_counts_once_drops_cut_boxes_and_keeps_the_pictures_own_edge(tmp_path):
    card = write_card(tmp_path, selection="nms = false")

    def cars(*rows):
        rows = np.array(rows, dtype=float).reshape(-1, 5)
        return Detections(rows[:, :4], rows[:, 4], np.zeros(len(rows), np.int64), card.classes)

    windows = tile_windows(700, 700, 2)  # tiles of 400, from 0 and from 300
    found = [
        cars([250, 500, 600, 600, 0.6]),  # a long one
        cars([335, 50, 365, 70, 0.9], [0, 0, 20, 20, 0.5]),  # in the overlap; in the corner
        cars([35, 50, 65, 70, 0.8]),  # the one in the overlap again
        cars([250, 200, 400, 300, 0.95]),  # the long one's left end
        cars(),
    ]
    merged = merge_tiles(card, windows, found)
    assert merged.boxes.tolist() == [[335, 50, 365, 70], [250, 500, 600, 600], [0, 0, 20, 20]]
