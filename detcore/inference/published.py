"""A model's published files: fetched by name from the Hugging Face Hub, or read from a folder."""

import hashlib
import io
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from detcore.detectors import Card
from detcore.downloads import DownloadError, content_key
from detcore.wording import InputError, t

if TYPE_CHECKING:
    from detcore.inference.transformer_graphs import Weights

WEIGHTS_FILE = "model.safetensors"


@dataclass(frozen=True)
class Published:
    repository: str
    revision: str
    megabytes: int
    folder_variable: str
    """The environment variable that names a folder to read, in place of a download."""

    def weights(self, card: Card) -> "Weights":
        from safetensors.numpy import load

        return load(self.checked(WEIGHTS_FILE, str(card.weights.sha256), card))

    def checked(self, file: str, sha256: str, card: Card) -> bytes:
        """The content of `file`, if it has that checksum."""
        folder = os.environ.get(self.folder_variable)
        content = self._read(Path(folder, file)) if folder else self.download(file)
        if (found := hashlib.sha256(content).hexdigest()) != sha256.lower():
            raise InputError(
                t(
                    "{source} has the checksum {found}, but {model} expects {sha256}. Fetch "
                    "{file} of {repository} again.",
                    source=Path(folder, file) if folder else t("The download"),
                    found=found,
                    model=card.name,
                    sha256=sha256,
                    file=file,
                    repository=self.repository,
                )
            )
        return content

    def download(self, file: str) -> bytes:
        """Into memory: only the imported graph is kept, and a killed download leaves nothing."""
        from huggingface_hub.file_download import hf_hub_url, http_get

        address, received = hf_hub_url(self.repository, file, revision=self.revision), io.BytesIO()
        try:
            http_get(address, received, displayed_filename=f"{self.repository} {file}")
        except Exception as error:  # the hub's client passes on its HTTP library's errors, too
            raise DownloadError(
                t(
                    "Could not download {repository} ({megabytes} MB, needed once): {name}. "
                    "Connect and try again, or set {folder_variable} to a folder that holds its "
                    "{file}.",
                    repository=self.repository,
                    megabytes=self.megabytes,
                    name=type(error).__name__,
                    folder_variable=self.folder_variable,
                    file=file,
                )
            ) from error
        return received.getvalue()

    def _read(self, path: Path) -> bytes:
        if not path.is_file():
            raise InputError(
                t(
                    "{folder_variable} names {folder}, which holds no {file}. Put that file of "
                    "{repository} there, or unset the variable to download it.",
                    folder_variable=self.folder_variable,
                    folder=path.parent,
                    file=path.name,
                    repository=self.repository,
                )
            )
        return path.read_bytes()


def import_key(card: Card, graph_module: str) -> str:
    """Changes with the card's weights, and with the code that writes them as a graph."""
    modules = (graph_module, "transformer_graphs.py", "graphs.py")
    return content_key(str(card.weights.sha256), *map(Path(__file__).with_name, modules))
