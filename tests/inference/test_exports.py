"""Small graphs with the shapes and metadata that Ultralytics' exporters write."""

import json
import re

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper
from PIL import Image

from detcore.cli import main
from detcore.detectors.cards import Input
from detcore.inference import card_for, load_detector
from detcore.inference.sessions import input_tensor
from detcore.wording import InputError

# In a frame of 64 × 64, this is halved and lies 16 pixels down.
PICTURE = np.full((64, 128, 3), 255, dtype=np.uint8)
CORNERS = [[8, 20, 24, 28], [44, 30, 60, 46]]
CENTRES = [[16, 24, 16, 8], [52, 38, 16, 16]]
IN_PICTURE = [[16, 8, 48, 24], [88, 28, 120, 60]]

YOLOV5 = {"stride": 32, "names": {0: "car", 1: "motorcycle"}}
DETECT = YOLOV5 | {"author": "Ultralytics", "task": "detect", "imgsz": [64, 64]}
SEGMENT, POSE = DETECT | {"task": "segment"}, DETECT | {"task": "pose", "kpt_shape": [2, 3]}
ONE_CLASS = {"names": {0: "car"}}
UNREAD = -7.5


def table(boxes, columns, extra=0):
    """The two objects, and then empty rows."""
    rows = np.hstack([boxes, columns, np.full((2, extra), UNREAD)])
    return np.pad(rows, ((0, 82), (0, 0)))


SCORES, NUMBERED = [[0.9, 0.1], [0.1, 0.8]], [[0.9, 0], [0.8, 1]]
OBJECTNESS = [[0.9, 1, 0], [0.9, 0.1, 0.8 / 0.9]]
RAW, LISTED = table(CENTRES, SCORES).T, table(CORNERS, NUMBERED)

CARD = """format = 1
classes = ["car", "motorcycle"]
weights.file = "best.onnx"

[input]
type = "float32"
layout = "NCHW"
size = [64, 64]
resize = "letterbox"
centred = true
std = 255

[output]
boxes = "output0"
scores = "output0"
box_units = "pixels"
"""
RAW_KEYS = 'transposed = true\nbox_format = "cxcywh"\nactivation = "none"'
ROW_KEYS = 'transposed = false\nbox_format = "xyxy"\nactivation = "none"'


@pytest.fixture
def export(tmp_path):
    def export(rows, metadata, shape=(1, 3, 64, 64), dtype=np.float32):
        results = {"output0": np.asarray(rows, dtype)[None]}
        if np.sum(rows == UNREAD) == 2 * 32:  # weights for masks, which come in a second output
            results["output1"] = np.zeros((1, 32, 16, 16), dtype)
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        graph = helper.make_graph(
            [
                helper.make_node("Constant", [], [name], value=numpy_helper.from_array(values))
                for name, values in results.items()
            ],
            "main_graph",
            [helper.make_tensor_value_info("images", kind, shape)],
            [helper.make_tensor_value_info(name, kind, results[name].shape) for name in results],
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=8)
        helper.set_model_props(model, {key: str(value) for key, value in metadata.items()})
        onnx.save(model, tmp_path / "best.onnx")
        return tmp_path / "best.onnx"

    return export


@pytest.fixture
def card(tmp_path):
    def card(keys, text=CARD):
        (tmp_path / "best.toml").write_text(text + keys, encoding="utf-8")
        return tmp_path / "best.toml"

    return card


def assert_finds_both(model, names=("car", "motorcycle"), boxes=IN_PICTURE):
    found = load_detector(model).detect(PICTURE)
    assert found.names == list(names)
    np.testing.assert_allclose(found.scores, [0.9, 0.8], atol=1e-3)
    np.testing.assert_allclose(found.boxes, boxes, atol=0.1)


WITH_OBJECTNESS = 'objectness = true\nbox_format = "cxcywh"\nactivation = "none"'
WITH_LABELS = f'labels = "output0"\n{ROW_KEYS}'
KINDS = {
    "v5": (table(CENTRES, OBJECTNESS), YOLOV5, WITH_OBJECTNESS),
    "v5 masks": (table(CENTRES, OBJECTNESS, 32), YOLOV5, f"{WITH_OBJECTNESS}\nextra_columns = 32"),
    "v8": (RAW, DETECT, RAW_KEYS),
    "v10": (LISTED, DETECT, WITH_LABELS),
    "end to end": (LISTED, DETECT | {"end2end": True}, WITH_LABELS),
    "nms, six rows": (LISTED[:6], DETECT | {"args": {"nms": True}}, WITH_LABELS),
    "masks": (table(CENTRES, SCORES, 32).T, SEGMENT, f"{RAW_KEYS}\nextra_columns = 32"),
    "masks, nms": (table(CORNERS, NUMBERED, 32), SEGMENT, f"{WITH_LABELS}\nextra_columns = 32"),
    "pose": (table(CENTRES, SCORES, 6).T, POSE, f"{RAW_KEYS}\nextra_columns = 6"),
}


@pytest.mark.parametrize("dtype", ["float32", "float16"])
@pytest.mark.parametrize("kind", KINDS)
def test_an_export_needs_no_card_and_a_card_can_describe_it(export, card, kind, dtype):
    rows, metadata, keys = KINDS[kind]
    described = card(keys, CARD.replace("float32", dtype))
    assert_finds_both(export(rows, metadata, dtype=dtype))
    assert_finds_both(described)
    export(rows, {}, dtype=dtype)
    assert_finds_both(described)


@pytest.mark.parametrize(
    ("rows", "metadata"),
    [
        (table(CENTRES, [[0.9, 1], [0.8, 1]]), YOLOV5),
        (table(CORNERS, [[0.9, 0], [0.8, 0]]), DETECT),
    ],
    ids=["objectness", "class number"],
)
def test_six_columns_with_one_class_are_told_apart(export, rows, metadata):
    assert_finds_both(export(rows, metadata | ONE_CLASS), names=["car", "car"])


@pytest.mark.parametrize("columns", [SCORES, NUMBERED])
def test_rt_detr_is_stretched_and_answers_in_fractions(export, columns):
    model = export(table(np.divide(CENTRES, 64), columns), DETECT)
    assert_finds_both(model, boxes=np.multiply(CORNERS, [2, 1, 2, 1]))


@pytest.mark.parametrize(
    ("shape", "imgsz", "given"),
    [
        ((1, 3, 64, 96), [64, 96], (64, 96)),
        (("batch", 3, "height", "width"), [96, 128], (64, 128)),
        (("batch", 3, "height", "width"), None, (640, 640)),
    ],
)
def test_the_size_comes_from_the_file(export, shape, imgsz, given):
    spec = card_for(export(RAW, DETECT | {"imgsz": imgsz}, shape)).input
    tensor = input_tensor(spec, PICTURE)
    assert tensor.shape == (1, 3, *given)
    column = tensor[0, 0, :, 0]
    assert column.tolist() == column[::-1].tolist()
    assert np.sum(column == 1) == given[1] / 2


def test_a_picture_shrinks_without_averaging():
    stripes = np.tile(np.array([0, 200, 200, 0], np.uint8)[None, :, None], (4, 4, 3))
    spec = Input(size=(4, 1), resize="stretch", antialias=False)
    assert (input_tensor(spec, stripes) == 200).all()


def test_a_box_that_is_listed_for_two_classes_is_one_guess(export):
    detector = load_detector(export(table([CORNERS[0]] * 2, NUMBERED), DETECT))
    assert detector.candidates(PICTURE).class_scores == pytest.approx(np.array([[0.9, 0.8]]))
    assert detector.detect(PICTURE, min_score=0).names == ["car"]


@pytest.mark.parametrize(("second", "kept"), [("Truck", ["car"]), ("person", ["car", "person"])])
def test_one_vehicle_is_not_both_a_car_and_a_truck(export, second, kept):
    rows = table([[16, 24, 16, 8], [17, 24, 16, 8]], SCORES).T
    model = export(rows, DETECT | {"names": {0: "car", 1: second}})
    assert load_detector(model).detect(PICTURE).names == kept


def test_an_inverted_box_does_not_stop_an_export(export):
    rows = table([CORNERS[0], [44, 46, 60, 30]], NUMBERED)
    assert load_detector(export(rows, DETECT)).detect(PICTURE).names[0] == "car"


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["รถ", "it's"], ("รถ", "it's")),
        ('{"1": "b", "0": "a"}', ("a", "b")),
        ({0: "crane", 1: "crane"}, ("crane #0", "crane #1")),
    ],
)
def test_names_are_read_however_they_are_listed(export, names, expected):
    assert card_for(export(RAW, DETECT | {"names": names})).classes == expected


@pytest.mark.parametrize(
    ("rows", "metadata", "shape", "message"),
    [
        (RAW, DETECT | ONE_CLASS | {"task": "obb"}, (1, 3, 64, 64), "the task 'obb'"),
        (np.ones(2), DETECT | {"task": "classify"}, (1, 3, 64, 64), "the task 'classify'"),
        (np.ones(2), YOLOV5, (1, 3, 64, 64), "the task 'classify'"),
        (LISTED, {}, (1, 3, 64, 64), r"needs a model card.*'output0' float32 \(1, 84, 6\)"),
        (RAW, DETECT | ONE_CLASS, (1, 3, 64, 64), "needs a model card"),
        (RAW, DETECT | {"names": "{0: "}, (1, 3, 64, 64), "needs a model card"),
        (RAW, DETECT, (4, 3, 64, 64), r"one colour picture at a time.*\(4, 3, 64, 64\)"),
        (RAW, DETECT, (1, 1, 64, 64), r"one colour picture at a time.*\(1, 1, 64, 64\)"),
    ],
)
def test_any_other_file_is_refused_with_the_cause(export, rows, metadata, shape, message):
    with pytest.raises(InputError, match=rf"best\.onnx.*{message}"):
        load_detector(export(rows, metadata, shape))


def test_a_card_does_not_make_turned_boxes_upright(export, card):
    export(RAW, DETECT | ONE_CLASS | {"task": "obb"})
    with pytest.raises(InputError, match="the task 'obb'"):
        load_detector(card(RAW_KEYS))


@pytest.mark.parametrize("metadata", [{}, DETECT], ids=["no metadata", "metadata"])
@pytest.mark.parametrize("keys", [RAW_KEYS, ROW_KEYS, ROW_KEYS.replace("xyxy", "cxcywh")])
@pytest.mark.parametrize("second", ["car", "motorcycle"])
def test_class_numbers_are_never_scores_and_the_hint_fits(export, card, metadata, keys, second):
    export(table(CORNERS, [[0.9, 0], [0.8, second != "car"]]), metadata)
    with pytest.raises(InputError, match=r"Under \[output\], write") as refusal:
        load_detector(card(keys)).detect(PICTURE)
    mended = dict(re.findall(r'(\w+) = ([\w"]+)', f"{keys} {refusal.value}"))
    hinted = card("\n".join(f"{key} = {value}" for key, value in mended.items()))
    assert_finds_both(hinted, names=["car", second])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"car", "motorcycle"',
            '"motorcycle", "car"',
            r"found \['car', 'motorcycle'\] in the file",
        ),
        ('"car", "motorcycle"', '"Motorcycle", "van"', "Check classes"),
        ('"car", "motorcycle"', '"car"', "Check classes"),
        ("std = 255", "std = 1", "write std = 255"),
        ("std = 255", 'std = 255\nchannels = "BGR"', 'write channels = "RGB"'),
        ("cxcywh", "xywh", 'write box_format = "cxcywh"'),
        ("transposed", 'labels = "output0"\ntransposed', "write no labels"),
    ],
)
def test_a_card_that_contradicts_the_metadata_is_refused(export, card, old, new, message):
    export(RAW, DETECT)
    with pytest.raises(InputError, match=message):
        load_detector(card("", (CARD + RAW_KEYS).replace(old, new)))


def test_the_order_of_names_counts_in_any_file(export, card):
    export(RAW, {"names": ["motorcycle", "car"]})
    with pytest.raises(InputError, match="Check classes"):
        load_detector(card(RAW_KEYS))


def test_a_card_may_rename_and_skip_classes(export, card):
    export(RAW, DETECT)
    renamed = CARD.replace('"car", "motorcycle"', '"Car", "มอเตอร์ไซค์"')
    assert_finds_both(card(RAW_KEYS, renamed), names=["Car", "มอเตอร์ไซค์"])
    without_cars = card(f"{RAW_KEYS}\nskip_columns = [0]", CARD.replace('"car", ', ""))
    assert load_detector(without_cars).detect(PICTURE).names == ["motorcycle"]


def test_the_command_takes_an_export(export, tmp_path, capsys):
    Image.fromarray(PICTURE).save(tmp_path / "gate.png")
    words = ["detect", str(tmp_path / "gate.png"), "--json", "--model"]
    assert main([*words, str(export(LISTED, DETECT))]) == 0
    rows = [(row["label"], row["bbox"]) for row in json.loads(capsys.readouterr().out)]
    assert rows == [("car", [16, 8, 32, 16]), ("motorcycle", [88, 28, 32, 32])]
    (tmp_path / "best.onnx").write_bytes(b"cut short")
    assert main([*words, str(tmp_path / "best.onnx")]) == 2
    assert "cannot load it" in capsys.readouterr().err
