import numpy as np
import pytest

from detcore.anchors import ssd_anchors
from detcore.detectors import candidates_from, read_card
from detcore.wording import InputError
from tests.detectors.helpers import PLAIN_OUTPUT, card_text, write_card

SCORES = [[[0.9, 0.1]]]


@pytest.mark.parametrize(
    ("layout", "box"),
    [
        ("xyxy", [0.1, 0.2, 0.5, 0.8]),
        ("yxyx", [0.2, 0.1, 0.8, 0.5]),
        ("xywh", [0.1, 0.2, 0.4, 0.6]),
        ("cxcywh", [0.3, 0.5, 0.4, 0.6]),
    ],
)
def test_each_layout_gives_the_same_pixels(tmp_path, layout, box):
    card = write_card(tmp_path, output=f'box_format = "{layout}"\nactivation = "none"')
    found = candidates_from(card, {"boxes": [[box]], "scores": SCORES}, 200, 100)
    np.testing.assert_allclose(found.boxes, [[20, 20, 100, 80]])


@pytest.mark.parametrize(
    ("resize", "expected"),
    [("graph", [8, 8, 32, 16]), ("stretch", [32, 16, 128, 32]), ("letterbox", [32, 32, 128, 64])],
)
def test_pixels_are_those_of_what_the_graph_was_given(tmp_path, resize, expected):
    card = write_card(
        tmp_path,
        input=f'resize = "{resize}"\nsize = [64, 64]',
        output=f'{PLAIN_OUTPUT}\nbox_units = "pixels"',
    )
    found = candidates_from(card, {"boxes": [[[8, 8, 32, 16]]], "scores": SCORES}, 256, 128)
    assert found.boxes.tolist() == [expected]


def test_zero_encodings_are_the_anchors_and_the_background_is_dropped():
    logits = np.zeros((1, 1917, 24))
    logits[..., 0], logits[..., 1] = 9, -1000
    outputs = {"encodings": np.zeros((1, 1917, 4)), "logits": logits}
    found = candidates_from(read_card("photo"), outputs, 400, 200)
    np.testing.assert_allclose(found.boxes, ssd_anchors() * [400, 200, 400, 200], atol=1e-9)
    assert found.class_scores[0].tolist() == pytest.approx([0] + [0.5] * 22)


def test_softmax_counts_the_column_that_is_skipped(tmp_path):
    output = 'box_format = "xyxy"\nactivation = "softmax"\nskip_columns = [2]'
    outputs = {"boxes": [[[0, 0, 1, 1]]], "scores": np.log([[[1, 2, 5]]]) + 1000}
    found = candidates_from(write_card(tmp_path, output=output), outputs, 10, 10)
    np.testing.assert_allclose(found.class_scores, [[1 / 8, 2 / 8]])


def test_one_transposed_output_holds_boxes_then_scores(tmp_path):
    text = card_text(output=f"{PLAIN_OUTPUT}\ntransposed = true").replace('"scores"', '"boxes"')
    rows = np.array([[0, 0, 0.5, 0.5, 0.9, 0.1], [0.5, 0.5, 1, 1, 0.2, 0.7]])
    found = candidates_from(write_card(tmp_path, text), {"boxes": rows.T[None]}, 10, 10)
    assert found.boxes.tolist() == [[0, 0, 5, 5], [5, 5, 10, 10]]
    assert found.best_class().names == ["car", "bus"]


def test_no_boxes_and_faint_inverted_boxes_are_legal(tmp_path):
    card = write_card(tmp_path)
    empty = {"boxes": np.empty((1, 0, 4)), "scores": np.empty((1, 0, 2))}
    assert candidates_from(card, empty, 10, 10).class_scores.shape == (0, 2)
    faint = {"boxes": [[[0.5, 0.5, 0.4, 0.9]]], "scores": [[[0.01, 0.01]]]}
    assert candidates_from(card, faint, 10, 10).boxes.tolist() == [[5, 5, 5, 9]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"scores": [[[0.1, 0.2, 0.3]]]}, r"shape \(1, N, 2\), found \(1, 1, 3\). Check classes"),
        ({"scores": [[[3.5, -2]]]}, "from 0 to 1, found -2 … 3.5. Check output.activation"),
        ({"scores": [[[0.1, 0.2], [0.1, 0.2]]]}, "scores for 1 boxes, found 2"),
        ({"boxes": [[[0.5, 0.5, 0.2, 0.2]]]}, "expected xyxy, found an inverted box"),
        ({"boxes": [[[10, 10, 90, 90]]]}, "expected fractions, found coordinates near 90"),
        ({"boxes": [[[0, 0, np.nan, 1]]]}, "finite numbers"),
    ],
)
def test_outputs_that_do_not_fit_say_what_was_expected_and_found(tmp_path, change, message):
    outputs = {"boxes": [[[0, 0, 1, 1]]], "scores": SCORES} | change
    with pytest.raises(InputError, match=message):
        candidates_from(write_card(tmp_path), outputs, 100, 100)


def test_separate_lists_of_boxes_scores_and_class_numbers(tmp_path):
    card = write_card(tmp_path, output=f'{PLAIN_OUTPUT}\nlabels = "labels"\nskip_columns = [0]')
    outputs = {"boxes": [[0.5, 0, 1, 1], [0, 0, 0.5, 1]], "scores": [0.9, 0.8], "labels": [2, 1]}
    found = candidates_from(card, outputs, 10, 10)
    assert found.boxes.tolist() == [[5, 0, 10, 10], [0, 0, 5, 10]]
    assert found.class_scores.tolist() == [[0, 0.9], [0.8, 0]]
    nothing = {"boxes": np.empty((0, 4)), "scores": [], "labels": []}
    assert candidates_from(card, nothing, 10, 10).class_scores.shape == (0, 2)
    with pytest.raises(InputError, match="class numbers from 0 to 2, found 3"):
        candidates_from(card, outputs | {"labels": [3, 1]}, 10, 10)


@pytest.mark.parametrize(
    ("box_format", "keys", "scores", "message"),
    [
        ("xyxy", 'activation = "sigmoid"', [0.9, 0.1], 'write activation = "none"'),
        ("xyxy", 'activation = "softmax"', [0.9, 0.1], 'write activation = "none"'),
        ("xyxy", 'activation = "sigmoid"', [7, 0.9], "a column of class numbers"),
        ("xyxy", 'activation = "none"\nskip_columns = [0]', [0.001, 0.7, 0.2], "an objectness"),
        ("xywh", 'activation = "none"', [0.9, 0.1], "expected xywh, found two corners"),
        ("cxcywh", 'activation = "none"', [0.9, 0.1], "expected cxcywh, found two corners"),
    ],
)
def test_the_right_shape_with_another_meaning_is_refused(
    tmp_path, box_format, keys, scores, message
):
    card = write_card(tmp_path, output=f'box_format = "{box_format}"\n{keys}')
    outputs = {"boxes": [[[0.7, 0.2, 0.9, 0.4]] * 1000], "scores": [[scores] * 1000]}
    with pytest.raises(InputError, match=message):
        candidates_from(card, outputs, 100, 100)


@pytest.mark.parametrize("box", [[0.5, 0.5, 1, 1], [0.95, 0.5, 0.4, 0.2]])
def test_boxes_that_fill_the_picture_or_hang_over_it_are_legal(tmp_path, box):
    card = write_card(tmp_path, output='box_format = "cxcywh"\nactivation = "none"')
    outputs = {"boxes": [[box] * 100], "scores": [[[0.9, 0]] * 100]}
    assert len(candidates_from(card, outputs, 100, 100)) == 100


def test_proposals_that_all_lie_on_objects_are_legal(tmp_path):
    output = 'box_format = "xyxy"\nactivation = "softmax"\nskip_columns = [0]'
    outputs = {"boxes": [[[0, 0, 1, 1]] * 1000], "scores": [[[-3.5, 6.5, 0.5]] * 1000]}
    assert len(candidates_from(write_card(tmp_path, output=output), outputs, 10, 10)) == 1000
