"""The `owl-vit` detector: its published files, fetched by name and imported to ONNX once."""

from pathlib import Path

from detcore.detectors import Card
from detcore.downloads import cached_folder
from detcore.inference.published import Published, import_key

PUBLISHED = Published(
    "google/owlvit-base-patch32",
    revision="cbc355fb364588351c5d51c7f74465e8e7ec6f72",
    megabytes=615,
    folder_variable="DETCORE_OWL_VIT_FOLDER",
)
PICTURE_GRAPH, PHRASE_GRAPH = "picture.onnx", "phrase.onnx"
VOCABULARY, MERGES = "vocab.json", "merges.txt"
_CHECKSUMS = {
    VOCABULARY: "e089ad92ba36837a0d31433e555c8f45fe601ab5c221d4f607ded32d9f7a4349",
    MERGES: "9fd691f7c8039210e0fced15865466c65820d09b63988b0174bfe25de299051a",
}


def imported(card: Card) -> Path:
    """The folder of both graphs and the tokenizer's files. Only the first call needs a network."""

    def fill(folder: Path) -> None:
        from detcore.inference.owl_vit_graphs import phrase_graph, picture_graph

        for file, sha256 in _CHECKSUMS.items():
            (folder / file).write_bytes(PUBLISHED.checked(file, sha256, card))
        weights = PUBLISHED.weights(card)
        for file, graph in ((PICTURE_GRAPH, picture_graph), (PHRASE_GRAPH, phrase_graph)):
            (folder / file).write_bytes(graph(weights).SerializeToString())

    return cached_folder("owl-vit", import_key(card, "owl_vit_graphs.py"), fill)
