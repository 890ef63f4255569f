"""Running detectors with ONNX Runtime, and importing published weights to ONNX."""

from typing import TYPE_CHECKING

from detcore.book import Book
from detcore.inference.detector import Detector, PhraseDetector, card_for, load_detector
from detcore.inference.weights import onnx_file
from detcore.pixels import read_picture

if TYPE_CHECKING:
    from detcore.inference.recording import Prepared

__all__ = [
    "Detector",
    "PhraseDetector",
    "card_for",
    "load_detector",
    "onnx_file",
    "prepare",
    "read_picture",
]


def prepare(book: Book, update: bool = False) -> "Prepared":
    """The pictures and recordings for a build. See `detcore.inference.recording`."""
    from detcore.inference import recording  # the commands have no need of the scene generator

    return recording.prepare(book, update)
