"""What a detector says about an author's own picture, recorded for the build and the browser."""

from pathlib import Path

from detcore.detectors import Card
from detcore.downloads import cached_file, content_key
from detcore.inference.detector import Detector
from detcore.inference.recording.live import code_key, model_key
from detcore.pixels import read_picture
from detcore.samples import packing


def record_own(picture: Path, card: Card) -> Path:
    def record(path: Path) -> None:
        outputs = Detector(card, threads=1).outputs(read_picture(picture))
        packing.save(path, packing.pack_outputs(card, outputs))

    return cached_file("own-picture.npz", content_key(code_key(), model_key(card), picture), record)
