"""`--find`, with small graphs in place of OWL-ViT's, so that nothing is downloaded.

A text's embedding counts its letters c, b and k. Every picture has a region for each letter.
"""

import csv
import json

import numpy as np
import onnx
import pytest
from onnx.helper import make_tensor_value_info
from PIL import Image
from tokenizers.pre_tokenizers import ByteLevel

from detcore.cli import main
from detcore.detectors import phrase_scores, read_card
from detcore.inference import PhraseDetector, load_detector, owl_vit
from detcore.inference.graphs import GraphBuilder
from detcore.inference.phrase_encoder import PhraseEncoder
from detcore.wording import InputError

LETTERS = "cbk"
REGIONS = {
    "boxes": [[0.25, 0.5, 0.1, 0.2], [0.5, 0.5, 0.1, 0.2], [0.75, 0.5, 0.1, 0.2]],
    "embeddings": np.eye(3),
    "shifts": [[-0.8], [-0.9], [-1]],
    "scales": [[10], [10], [10]],
}


@pytest.fixture
def small_model(tmp_path, monkeypatch):
    marks = sorted(ByteLevel.alphabet())
    pieces = [*marks, *(f"{mark}</w>" for mark in marks), "<|startoftext|>", "<|endoftext|>"]
    numbers = {piece: number for number, piece in enumerate(pieces)}
    (tmp_path / owl_vit.VOCABULARY).write_text(json.dumps(numbers))
    (tmp_path / owl_vit.MERGES).write_text("#version: 0.2\n")

    graph = GraphBuilder()
    table = np.float32([[piece[0] == letter for letter in LETTERS] for piece in pieces])
    rows = graph.node("Gather", graph.constant(table), "tokens")
    counts = graph.node("ReduceSum", rows, graph.integers(1), keepdims=0)
    graph.node("LpNormalization", counts, name="embeddings")
    tokens = make_tensor_value_info("tokens", onnx.TensorProto.INT64, ("phrases", 32))
    model = graph.model("phrases", {"embeddings": ("phrases", 3)}, takes=tokens)
    onnx.save(model, tmp_path / owl_vit.PHRASE_GRAPH)

    graph = GraphBuilder()
    for name, values in REGIONS.items():
        graph.node("Identity", graph.constant(np.float32([values])), name=name)
    shapes = {name: np.shape([values]) for name, values in REGIONS.items()}
    picture = make_tensor_value_info("picture", onnx.TensorProto.FLOAT, (1, 3, 768, 768))
    onnx.save(graph.model("picture", shapes, takes=picture), tmp_path / owl_vit.PICTURE_GRAPH)
    monkeypatch.setattr(owl_vit, "imported", lambda card: tmp_path)


@pytest.fixture
def picture(tmp_path):
    Image.new("RGB", (200, 100)).save(tmp_path / "street.png")
    return tmp_path / "street.png"


@pytest.fixture
def run(picture, capsys):
    def run(command, *words, find=(), model="owl-vit"):
        finds = [word for phrase in find for word in ("--find", phrase)]
        status = main([command, str(picture), "--model", model, *finds, *words])
        return status, *capsys.readouterr()

    return run


def test_each_row_is_labelled_with_its_phrase(small_model, run):
    status, out, err = run("detect", "--json", find=["tuk-tuk", " Red, old\ncar"])
    rows = json.loads(out)
    assert status == 0 and "“tuk-tuk”, “Red, old car”" in err
    assert [(row["label"], row["bbox"]) for row in rows] == [
        ("Red, old car", [40, 40, 20, 20]),
        ("tuk-tuk", [140, 40, 20, 20]),
    ]
    assert [row["score"] for row in rows] == pytest.approx([1 / (1 + np.exp(-2)), 0.5])


def test_a_thai_class_name_is_read_in_english_and_stays_the_label(small_model, run):
    _, out, err = run("detect", "--json", find=["ตุ๊กตุ๊ก"])
    assert [(row["label"], row["bbox"][0]) for row in json.loads(out)] == [("ตุ๊กตุ๊ก", 140)]
    assert "“ตุ๊กตุ๊ก” (tuk-tuk)" in err


def test_a_thai_class_name_is_drawn_in_letters_that_the_font_has(small_model, run, tmp_path):
    for phrase in ("tuk-tuk", "ตุ๊กตุ๊ก"):
        run("detect", "--draw", str(tmp_path / "drawn"), find=[phrase])
    english, thai = (path.read_bytes() for path in (tmp_path / "drawn").iterdir())
    assert english == thai


def test_a_census_counts_phrases_and_can_rename_them(small_model, run):
    _, out, _ = run("census", "--json", "--rename", "bus=รถเมล์", find=["bus", "dog", "tuk-tuk"])
    assert json.loads(out)["total"]["counts"] == {"รถเมล์": 1, "dog": 0, "tuk-tuk": 1}


def test_a_phrase_does_not_hide_a_column_of_the_same_name(small_model, run):
    _, out, _ = run("census", "--csv", find=["camera"])
    (row,) = csv.DictReader(out.splitlines())
    assert row["camera (class)"] == "1" != row["camera"]


@pytest.mark.parametrize(
    ("model", "find", "message"),
    [
        ("detr", ["car"], "detr knows only its own classes"),
        ("owl-vit", [], "Say what to look for"),
        ("owl-vit", ["car", ""], "“” has no word in it"),
        ("owl-vit", [" ?\u200b"], "has no word in it"),
        ("owl-vit", ["car", "bus", "car"], "“car” and “car” are the same"),
        ("owl-vit", ["tuk-tuk", "Tuk tuk"], "“tuk-tuk” and “Tuk tuk” are the same"),
        ("owl-vit", ["car", "รถยนต์"], "“car” and “รถยนต์” are the same"),
        ("owl-vit", ["รถสองแถว"], "reads only English"),
        ("owl-vit", ["red รถ"], "reads only English"),
        ("owl-vit", ["caf\udce9"], "reads only English"),
    ],
    ids=ascii,
)
@pytest.mark.parametrize("command", ["detect", "census"])
def test_a_mistake_is_told_before_any_download(run, monkeypatch, command, model, find, message):
    monkeypatch.setattr("detcore.inference.detector.onnx_file", pytest.fail)
    monkeypatch.setattr(owl_vit, "imported", pytest.fail)
    status, out, err = run(command, "--json", find=find, model=model)
    assert (status, out) == (2, "") and message in err


def test_a_long_phrase_is_refused_and_not_cut(small_model, run):
    status, out, err = run("detect", "--json", find=["car", "a very very long and very red car"])
    assert (status, out) == (2, "") and "very red car” is too long" in err


def test_one_string_is_one_phrase(small_model, picture):
    assert load_detector("owl-vit", find="bus").detect(picture).names == ["bus"]


def test_the_pieces_give_the_detectors_scores(small_model, picture):
    card, phrases = read_card("owl-vit"), ["car", "bus", "cab"] * 30
    regions = PhraseDetector(card).regions(picture)
    scores = phrase_scores(regions, PhraseEncoder(card).embed(phrases))
    found = load_detector(card, find=phrases[:3]).candidates(picture)
    np.testing.assert_allclose(scores, np.tile(found.class_scores, 30))
    with pytest.raises(InputError, match="Say what to look for"):
        PhraseDetector(card).detect(picture)
