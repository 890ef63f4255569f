"""The ONNX file that a card stands for: checked, or imported once from published weights."""

import hashlib
from pathlib import Path

from detcore.detectors.cards import Card, MisfitError
from detcore.downloads import cached_file, content_key, file_sha256, node_modules
from detcore.inference import detr, owl_vit
from detcore.wording import InputError, t

OBJECTRON = Path(__file__).with_name("objectron")
_OBJECTRON_ASSETS = "@mediapipe/objectron/objectron_solution_packed_assets.data"
_OBJECTRON_LABEL_BYTES = 184  # the class names come first, and the TFLite file is the rest


def onnx_file(card: Card) -> Path:
    """The path of the card's ONNX file. The first call for an imported one needs a network."""
    if card.weights.importer == "objectron":
        return _imported_objectron(card)
    if card.weights.importer == "detr":
        return detr.onnx_file(card)
    if card.weights.importer == "owl-vit":
        return owl_vit.imported(card) / owl_vit.PICTURE_GRAPH
    path = card.path.parent / str(card.weights.file)
    if not path.is_file():
        raise InputError(
            t(
                "{path}: there is no file {file}. Give weights.file from the card's folder.",
                path=card.path,
                file=path,
            )
        )
    if card.weights.sha256:
        _check_sum(card, file_sha256(path))
    return path


def objectron_tflite() -> bytes:
    """Google's SSD MobileNetV2, as it lies in the npm package that is pinned here."""
    return (node_modules(OBJECTRON) / _OBJECTRON_ASSETS).read_bytes()[_OBJECTRON_LABEL_BYTES:]


def _imported_objectron(card: Card) -> Path:
    def write(path: Path) -> None:
        from detcore.inference.tflite_import import ssd_to_onnx

        flatbuffer = objectron_tflite()
        _check_sum(card, hashlib.sha256(flatbuffer).hexdigest())
        path.write_bytes(ssd_to_onnx(flatbuffer, "photo").SerializeToString())

    importer = [Path(__file__).with_name(name) for name in ("tflite_import.py", "graphs.py")]
    return cached_file("photo.onnx", content_key(str(card.weights.sha256), *importer), write)


def _check_sum(card: Card, found: str) -> None:
    if found != str(card.weights.sha256).lower():
        expected = f"SHA-256 {card.weights.sha256}"
        raise MisfitError(card, "[weights]", expected=expected, found=found)
