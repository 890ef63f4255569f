"""The `detr` detector: its published weights, fetched by name and imported to ONNX once."""

from pathlib import Path

from detcore.detectors import Card
from detcore.downloads import cached_file, content_key
from detcore.inference.published import Published, import_key

SHORTEST_SIDE = 800  # as its authors ran it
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

        graph = detr_graph(PUBLISHED.weights(card), side, int8=int8)
        target.write_bytes(graph.SerializeToString())

    side, int8 = card.weights.shortest_side or SHORTEST_SIDE, card.weights.int8
    key = content_key(import_key(card, "detr_graph.py"), f"{side} {int8}")
    return cached_file("detr.onnx", key, write)
