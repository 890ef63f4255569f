"""The `detr` detector: its published weights, fetched by name and imported to ONNX once."""

from pathlib import Path

from detcore.detectors import Card
from detcore.downloads import cached_file
from detcore.inference.published import Published, import_key

PUBLISHED = Published(
    "facebook/detr-resnet-50",
    revision="1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b",
    megabytes=167,
    folder_variable="DETCORE_DETR_FOLDER",
)


def onnx_file(card: Card) -> Path:
    """The imported graph. Only the first call needs the published weights."""

    def write(target: Path) -> None:
        from detcore.inference.detr_graph import detr_graph

        target.write_bytes(detr_graph(PUBLISHED.weights(card)).SerializeToString())

    return cached_file("detr.onnx", import_key(card, "detr_graph.py"), write)
