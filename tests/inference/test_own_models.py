"""A user's own ONNX file, through a card."""

import numpy as np
import pytest
from onnx import TensorProto
from PIL import Image

from detcore.inference import load_detector
from detcore.wording import InputError
from tests.detectors.helpers import card_text, write_card, write_model

PICTURE = np.full((100, 200, 3), (204, 51, 0), dtype=np.uint8)
FLOATS = 'type = "float32"\nsize = [32, 16]\nresize = "stretch"\n'
NCHW = {"shape": ("batch", 3, 16, 32), "dtype": TensorProto.FLOAT, "layout": "NCHW"}
NHWC = {"shape": (1, 16, 32, 3), "dtype": TensorProto.FLOAT}


@pytest.mark.parametrize(
    ("graph", "input_table", "scores"),
    [
        ({}, "", [0.8, 0.2]),
        ({}, 'channels = "BGR"', [0, 0.2]),
        (NHWC, FLOATS + "std = 255", [0.8, 0.2]),
        (NCHW, FLOATS + 'layout = "NCHW"\nmean = [104, 1, 0]\nstd = [200, 500, 1]', [0.5, 0.1]),
    ],
)
def test_the_picture_reaches_the_graph_as_the_card_says(tmp_path, graph, input_table, scores):
    write_model(tmp_path, **graph)
    found = load_detector(write_card(tmp_path, input=input_table)).candidates(PICTURE)
    np.testing.assert_allclose(found.class_scores, [scores], atol=1e-4)
    assert found.boxes.tolist() == [[50, 25, 150, 50]]


def test_a_letterbox_is_padded_with_grey_and_undone(tmp_path):
    write_model(tmp_path, shape=(1, 32, 32, 3))
    card = write_card(tmp_path, input='size = [32, 32]\nresize = "letterbox"')
    found = load_detector(card).candidates(PICTURE)
    assert found.class_scores[0, 0] == pytest.approx((204 + 114) / 2 / 255)
    assert found.boxes.tolist() == [[50, 50, 150, 100]]


@pytest.mark.parametrize(
    ("graph", "text", "message"),
    [
        (NCHW, card_text(), r"expected uint8 \(1, any, any, 3\), found float32 \(any, 3, 16, 32\)"),
        (NHWC, card_text(FLOATS.replace("32, 16", "16, 32") + "std = 1"), r"\(1, 32, 16, 3\)"),
        ({}, card_text('name = "picture"'), r"one input 'picture', found \['images'\]"),
        ({}, card_text().replace('"scores"', '"logits"'), r"'logits'\], found 'boxes' \(1, 1, 4\)"),
        ({}, card_text().replace('"bus"', '"bus", "van"'), r"\(1, N, 3\), found \(1, 1, 2\)"),
        ({}, card_text().replace('"xyxy"', '"ssd"'), "1917 SSD anchors, found 1"),
        ({}, card_text().replace('onnx"', f'onnx"\nsha256 = "{"0" * 64}"'), "expected SHA-256 00"),
        ({}, card_text().replace("model.onnx", "other.onnx"), "there is no file"),
        ({}, card_text().replace("model.onnx", "mine.toml"), "cannot load it"),
    ],
    ids=lambda value: "card" if "\n" in value else None,
)
def test_a_card_that_does_not_fit_says_what_was_expected_and_found(tmp_path, graph, text, message):
    write_model(tmp_path, **graph)
    with pytest.raises(InputError, match=message):
        load_detector(write_card(tmp_path, text)).detect(PICTURE)


def test_a_path_a_pil_image_and_an_array_give_one_answer(tmp_path):
    write_model(tmp_path)
    detector, path = load_detector(write_card(tmp_path)), tmp_path / "phone.png"
    exif = Image.Exif()
    exif[0x0112] = 6  # stored on its side
    Image.fromarray(PICTURE.transpose(1, 0, 2)).convert("RGBA").save(path, exif=exif)
    with Image.open(path) as image:
        for picture in (PICTURE, path, str(path), image):
            assert detector.detect(picture).boxes.tolist() == [[50, 25, 150, 50]]
            assert detector.candidates(picture).boxes.tolist() == [[50, 25, 150, 50]]
            assert detector.outputs(picture)["scores"][0, 0] == pytest.approx([0.8, 0.2], abs=1e-4)
        assert image.size == (100, 200)


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        ("missing.jpg", "missing.jpg: No such file"),
        (PICTURE / 255, r"not \(100, 200, 3\) float64"),
        (PICTURE[0, 0], r"not \(3,\) uint8"),
        ([PICTURE], "not list"),
    ],
    ids=["missing", "floats", "one pixel", "list"],
)
def test_what_is_no_picture_is_refused(tmp_path, picture, message):
    write_model(tmp_path)
    with pytest.raises(InputError, match=message):
        load_detector(write_card(tmp_path)).detect(picture)
