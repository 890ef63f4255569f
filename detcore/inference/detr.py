"""The `detr` detector: its published weights, fetched by name and imported to ONNX once."""

import hashlib
import io
import os
from pathlib import Path

from detcore.detectors import Card
from detcore.downloads import cached_file, content_key
from detcore.wording import InputError, t

REPOSITORY = "facebook/detr-resnet-50"
REVISION = "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b"
WEIGHTS_FILE = "model.safetensors"
FOLDER_VARIABLE = "DETCORE_DETR_FOLDER"


def onnx_file(card: Card) -> Path:
    """The imported graph. Only the first call needs the published weights."""
    importer = [Path(__file__).with_name(name) for name in ("detr_graph.py", "graphs.py")]
    key = content_key(str(card.weights.sha256), *importer)
    return cached_file("detr.onnx", key, lambda target: _import_weights(card, target))


def _import_weights(card: Card, target: Path) -> None:
    from safetensors.numpy import load

    from detcore.inference.detr_graph import detr_graph

    folder = os.environ.get(FOLDER_VARIABLE)
    weights = _weights_in(Path(folder)) if folder else _download()
    if (found := hashlib.sha256(weights).hexdigest()) != str(card.weights.sha256).lower():
        raise InputError(
            t(
                "{weights} has the checksum {found}, but {path} expects {sha256}. Fetch "
                "{weights_file} of {repository} again.",
                weights=Path(folder, WEIGHTS_FILE) if folder else t("The download"),
                found=found,
                path=card.path,
                sha256=card.weights.sha256,
                weights_file=WEIGHTS_FILE,
                repository=REPOSITORY,
            )
        )
    target.write_bytes(detr_graph(load(weights)).SerializeToString())


def _weights_in(folder: Path) -> bytes:
    if not (folder / WEIGHTS_FILE).is_file():
        raise InputError(
            t(
                "{folder_variable} names {folder}, which holds no {weights_file}. Put that file "
                "of {repository} there, or unset the variable to download it.",
                folder_variable=FOLDER_VARIABLE,
                folder=folder,
                weights_file=WEIGHTS_FILE,
                repository=REPOSITORY,
            )
        )
    return (folder / WEIGHTS_FILE).read_bytes()


def _download() -> bytes:
    """Into memory: only the imported graph is kept, and a killed download leaves nothing."""
    from huggingface_hub.file_download import hf_hub_url, http_get

    address, received = hf_hub_url(REPOSITORY, WEIGHTS_FILE, revision=REVISION), io.BytesIO()
    try:
        http_get(address, received, displayed_filename=REPOSITORY)
    except Exception as error:  # the hub's client passes on its HTTP library's errors, too
        raise InputError(
            t(
                "Could not download {repository} (167 MB, needed once): {name}. Connect and try "
                "again, or set {folder_variable} to a folder that holds its {weights_file}.",
                repository=REPOSITORY,
                name=type(error).__name__,
                folder_variable=FOLDER_VARIABLE,
                weights_file=WEIGHTS_FILE,
            )
        ) from error
    return received.getvalue()
