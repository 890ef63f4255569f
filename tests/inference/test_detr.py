import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from PIL import Image

from detcore.detectors import read_card
from detcore.inference import detr, load_detector, onnx_file, read_picture
from detcore.inference.published import WEIGHTS_FILE
from detcore.wording import InputError
from tests.reference_data import reference_folder

FOLDER_VARIABLE = "DETCORE_DETR_FOLDER"

# Transformers 5.27.1's DetrForObjectDetection on 000000001000.jpg, enlarged to 1066 × 800 by
# Pillow's bilinear filter: query, class, score, and box as cx, cy, w, h in fractions.
TRANSFORMERS = [
    (0, "backpack", 0.8305, [0.0646, 0.6494, 0.0769, 0.1609]),
    (6, "cell phone", 0.8614, [0.4832, 0.4502, 0.0424, 0.0283]),
    (31, "tennis racket", 0.9601, [0.3812, 0.5554, 0.1040, 0.1923]),
    (42, "person", 0.5583, [0.5953, 0.3478, 0.0778, 0.1952]),
    (92, "person", 0.9993, [0.5788, 0.6481, 0.1414, 0.6637]),
]


@pytest.fixture(scope="module")
def photos():
    return reference_folder("coco-photos")


@pytest.fixture(scope="module")
def detector(photos):
    return load_detector("detr")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DETCORE_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv(FOLDER_VARIABLE, raising=False)
    return tmp_path / "cache"


class StallingHub(BaseHTTPRequestHandler):
    """Sends half of a large file, and then waits until the client has gone."""

    def do_GET(self):
        if not self.path.endswith(WEIGHTS_FILE):
            self.send_error(404)
            return
        half = bytes(32_000_000)
        self.send_response(200)
        self.send_header("Content-Length", str(2 * len(half)))
        self.send_header("ETag", "weights")
        self.send_header("X-Repo-Commit", detr.PUBLISHED.revision)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(half)
            self.server.half_sent.set()
            self.rfile.read()

    def do_HEAD(self):
        self.do_GET()


@pytest.fixture
def no_network(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)


def test_card_names_cocos_80_classes():
    card = read_card("detr")
    assert (len(card.classes), card.score_columns) == (80, 92)


def test_a_failed_download_says_how_to_use_a_folder(empty_cache, no_network):
    with pytest.raises(InputError, match=f"Connect and try again, or set {FOLDER_VARIABLE}"):
        onnx_file(read_card("detr"))


def test_a_killed_download_leaves_no_part_anywhere(empty_cache, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), StallingHub) as hub:
        hub.half_sent = threading.Event()
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        places = dict.fromkeys(["HF_HOME", "HF_HUB_CACHE", "TMPDIR"], str(tmp_path))
        places["HF_ENDPOINT"] = f"http://127.0.0.1:{hub.server_port}"
        loading = "from detcore.inference import load_detector; load_detector('detr')"
        with subprocess.Popen([sys.executable, "-c", loading], env=os.environ | places) as process:
            began = hub.half_sent.wait(60)
            process.kill()
        hub.shutdown()
    assert began
    assert sum(path.stat().st_size for path in tmp_path.rglob("*") if path.is_file()) < 10_000


def test_a_folder_without_the_weights_is_refused(empty_cache, tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(InputError, match=r"holds no model\.safetensors"):
        onnx_file(read_card("detr"))


def test_other_weights_are_refused_and_nothing_is_cached(empty_cache, tmp_path, monkeypatch):
    (tmp_path / WEIGHTS_FILE).write_bytes(b"cut short")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(InputError, match="has the checksum"):
        onnx_file(read_card("detr"))
    assert not [path for path in empty_cache.rglob("*.onnx") if path.is_file()]


def test_a_folder_needs_no_network_and_is_read_once(
    photos, empty_cache, tmp_path, monkeypatch, request
):
    (tmp_path / WEIGHTS_FILE).write_bytes(detr.PUBLISHED.download(WEIGHTS_FILE))
    request.getfixturevalue("no_network")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    imported = onnx_file(read_card("detr"))
    monkeypatch.delenv(FOLDER_VARIABLE)
    assert onnx_file(read_card("detr")) == imported
    assert imported.is_relative_to(empty_cache.resolve())


def test_import_agrees_with_transformers(detector, photos):
    original = Image.fromarray(read_picture(photos / "images" / "000000001000.jpg"))
    picture = np.asarray(original.resize((1066, 800), Image.Resampling.BILINEAR))
    found, boxes = detector.candidates(picture).best_class(), detector.outputs(picture)["boxes"][0]
    for query, name, score, box in TRANSFORMERS:
        assert found.names[query] == name
        assert found.scores[query] == pytest.approx(score, abs=1e-3)
        assert boxes[query] == pytest.approx(box, abs=1e-3)


@pytest.mark.parametrize("shape", [(1, 3000, 3), (3000, 2, 3)])
def test_a_sliver_of_a_picture_runs(detector, shape):
    found = detector.candidates(np.full(shape, 128, dtype=np.uint8))
    assert found.class_scores.shape == (100, 80)
    assert np.isfinite(found.boxes).all()
