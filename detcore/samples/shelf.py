"""Finding the recordings in use, and reading each file once."""

import os
from collections.abc import Callable, Collection
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from detcore.book import models_book
from detcore.samples import packing
from detcore.samples.catalogue import CATALOGUE, Catalogue, read_catalogue
from detcore.wording import InputError, t

RECORDINGS_VARIABLE = "DETCORE_RECORDINGS"
_Content = TypeVar("_Content")


def recordings_folder() -> Path:
    """The folder that the build names in `DETCORE_RECORDINGS`, else the book's own."""
    return Path(os.environ.get(RECORDINGS_VARIABLE) or models_book().models / "recordings")


def catalogue() -> Catalogue:
    return read_once(read_catalogue, recordings_folder() / CATALOGUE)


def recording(name: str, kind: str) -> packing.Arrays:
    """A file's arrays. Every caller gets the same ones, and must copy before changing them."""
    path = recordings_folder() / packing.file_name(name, kind)
    if not path.is_file():
        raise InputError(
            t("{path} has not been recorded yet. Run `detcore check --update`.", path=path)
        )
    return read_once(packing.load, path)


def check_listed(name: str | None, listed: Collection[str], what: str) -> None:
    if name not in listed:
        choices = ", ".join(listed) or "-"
        raise InputError(
            t(
                "No {what} is recorded as {name!r}. Choose from: {choices}.",
                what=what,
                name=name,
                choices=choices,
            )
        )


def read_once(reader: Callable[[Path], _Content], path: Path) -> _Content:
    """`reader(path)`, remembered until the file changes: a lab asks at every move of a slider."""
    return cast("_Content", _remembered(reader, path, path.stat().st_mtime_ns))


@lru_cache(maxsize=64)
def _remembered(reader: Callable[[Path], Any], path: Path, modified: int) -> Any:
    return reader(path)
