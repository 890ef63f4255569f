"""Running the book's detectors, and holding the committed recordings to what they say.

Inference differs in its last bits between processors, and that could flip a count. So a
recording is used as long as the live output is close to it, and the live output otherwise.
"""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from detcore.book import Book
from detcore.downloads import cached_folder, content_key
from detcore.inference.recording import tolerance
from detcore.inference.recording.live import live_folders, slow_recordings
from detcore.samples.catalogue import CATALOGUE, Catalogue, read_catalogue


@dataclass(frozen=True)
class Prepared:
    """What the build needs from the detectors."""

    pictures: dict[str, Path]
    """A WebP file for each picture's name."""
    recordings: Path
    """The folder for `samples` to read."""
    differences: list[str]
    """A sentence for each committed recording that is missing, unused or beyond the tolerance."""
    fingerprint: str
    """Changes when the recordings in use do."""


def prepare(book: Book, update: bool = False) -> Prepared:
    """Run what `recorded.toml` lists, once, and compare. `update` rewrites what differs."""
    committed = book.models / "recordings"
    catalogue = read_catalogue(committed / CATALOGUE)
    folders = live_folders(book, catalogue)
    live = {path.name: path for folder in folders for path in folder.glob("*.npz")}
    pictures = {path.stem: path for folder in folders for path in folder.glob("*.webp")}

    def compare(folder: Path) -> None:
        differences = _differences(book, committed, live, catalogue)
        (folder / "differences.json").write_text(json.dumps(differences), encoding="utf-8")
        if differences:
            shutil.copytree(committed, folder / "recordings", copy_function=shutil.copyfile)
            _replace(folder / "recordings", list(differences), live)

    key = content_key(committed, Path(__file__), Path(tolerance.__file__), *live.values())
    compared = cached_folder("recordings", key, compare)
    differences = json.loads((compared / "differences.json").read_bytes())
    if update:
        _replace(committed, list(differences), live)
    in_use = compared / "recordings" if differences and not update else committed
    sentences = [f"models/recordings/{name}: {how}" for name, how in differences.items()]
    return Prepared(pictures, in_use, sentences, content_key(in_use))


def _differences(
    book: Book, committed: Path, live: dict[str, Path], catalogue: Catalogue
) -> dict[str, str]:
    found = {
        name: tolerance.difference(book, committed / name, path) for name, path in live.items()
    }
    listed = {*live, *slow_recordings(book, catalogue)}
    unused = (path.name for path in committed.glob("*.npz") if path.name not in listed)
    found |= dict.fromkeys(unused, f"{CATALOGUE} no longer lists it")
    return {name: how for name, how in sorted(found.items()) if how}


def _replace(folder: Path, names: list[str], live: dict[str, Path]) -> None:
    folder.chmod(folder.stat().st_mode | 0o200)  # the copy of an installed book may be read-only
    for name in names:
        if name in live:
            shutil.copyfile(live[name], folder / name)
        else:
            (folder / name).unlink()
