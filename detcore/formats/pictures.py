"""Picture files: which one a name means, and how large it is."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from detcore.boxes import Floats
from detcore.formats.files import ending_in, files_under, refusal
from detcore.formats.names import match_names
from detcore.picture_files import PICTURE_SUFFIXES, picture_size
from detcore.wording import t


def pictures_under(folder: Path) -> dict[str, Path]:
    """The picture files in a folder and its subfolders, by their relative names."""
    if not folder.is_dir():
        raise refusal(folder, t("there is no such folder of pictures. Check the path."))
    return {name: folder / name for name in ending_in(files_under(folder), *PICTURE_SUFFIXES)}


def swap_folder(path: Path, old: str, new: str) -> Path:
    """Ultralytics keeps labels where the pictures are, with the last `images` read as `labels`."""
    parts = list(path.parts)
    if old in parts:
        parts[len(parts) - 1 - parts[::-1].index(old)] = new
    return Path(*parts)


def find_pictures(names: Sequence[str], truth: Path, images: Path | None = None) -> dict[str, Path]:
    """The files of the named pictures: in `images`, or else where exports keep them by `truth`.

    Only files listed from those folders are returned, so a name cannot point anywhere else.
    """
    if images is not None:
        return files_named(names, pictures_under(images))
    truth = truth.absolute()
    folder = truth if truth.is_dir() else truth.parent
    beside = {file.name: file for file in folder.iterdir()}
    found = files_named(names, {n: beside[n] for n in ending_in(list(beside), *PICTURE_SUFFIXES)})
    places = [folder] if truth.suffix.lower() not in (".json", ".csv", ".tsv", ".xml") else []
    places += [home / name for home in (folder, folder.parent) for name in ("images", "JPEGImages")]
    places += [swap_folder(folder, "labels", "images")] if "labels" in folder.parts[-2:] else []
    for place in places:
        if not found and place.is_dir():
            found = files_named(names, pictures_under(place))
    return found


def files_named(names: Sequence[str], files: dict[str, Path]) -> dict[str, Path]:
    paths = list(files.values())
    matches = match_names(names, list(files)).tolist()
    return {name: paths[index] for name, index in zip(names, matches, strict=True) if index >= 0}


def picture_sizes(files: Sequence[Path | None]) -> Floats:
    """(N, 2) width and height, upright as EXIF says; NaN for `None`. Only headers are read."""
    sizes = np.full((len(files), 2), np.nan)
    for index, path in enumerate(files):
        if path is not None:
            sizes[index] = _size(path)
    return sizes


def _size(path: Path) -> tuple[int, int]:
    if (size := picture_size(path)) is None:
        raise refusal(
            path, t("this picture's size cannot be read. Replace it with a whole JPEG or PNG file.")
        )
    return size
