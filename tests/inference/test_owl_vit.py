"""The import, against figures from `transformers`. `owl_vit_oracle.py` wrote them."""

import json

import numpy as np
import pytest

from detcore.detectors import read_card
from detcore.downloads import DownloadError
from detcore.inference import load_detector, onnx_file
from detcore.inference.phrase_encoder import PhraseEncoder
from detcore.wording import InputError
from tests.inference.owl_vit_oracle import FIXTURE, PHRASES, TEXTS, scene

TRANSFORMERS = json.loads(FIXTURE.read_bytes())


@pytest.fixture(scope="module")
def card():
    card = read_card("owl-vit")
    try:
        onnx_file(card)
    except DownloadError as error:
        pytest.skip(str(error))
    return card


@pytest.fixture(scope="module")
def encoder(card):
    return PhraseEncoder(card)


def test_scores_and_boxes_agree_with_transformers(card):
    found, rows = load_detector(card, find=PHRASES).candidates(scene()), TRANSFORMERS["rows"]
    fractions = found.boxes[rows] / (1280, 720, 1280, 720)
    assert np.max(TRANSFORMERS["scores"]) > 0.1  # or zeros would be near enough
    np.testing.assert_allclose(found.class_scores[rows], TRANSFORMERS["scores"], atol=1e-4, rtol=0)
    np.testing.assert_allclose(fractions, TRANSFORMERS["boxes"], atol=1e-3, rtol=0)


def test_tokens_agree_with_transformers(encoder):
    assert [encoder.tokens(text) for text in TEXTS] == TRANSFORMERS["tokens"]


def test_a_spelt_out_end_mark_does_not_end_the_text(encoder):
    *inner, end = encoder.tokens("car <|endoftext|> bus")
    assert end not in inner


def test_a_text_is_read_to_its_last_token_or_refused(encoder):
    longest = ["red " * 13 + "car", "red " * 13 + "bus"]
    car, bus = encoder.embed(longest)
    assert car @ car == pytest.approx(1) and car @ bus < 0.95
    with pytest.raises(InputError, match="makes 17 tokens"):
        encoder.embed([f"a {longest[0]}"])


def test_a_folder_with_another_vocabulary_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("DETCORE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("DETCORE_OWL_VIT_FOLDER", str(tmp_path))
    with pytest.raises(InputError, match=r"holds no vocab\.json"):
        onnx_file(read_card("owl-vit"))
    (tmp_path / "vocab.json").write_text("{}")
    with pytest.raises(InputError, match=r"vocab\.json has the checksum"):
        onnx_file(read_card("owl-vit"))
