"""What a file or folder holds, for a program that is handed one without a word."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from detcore.formats.class_lists import YAML_SUFFIXES, read_class_list
from detcore.formats.files import files_under
from detcore.formats.side_files import looks_like_a_row
from detcore.formats.sources import read_table
from detcore.formats.table import AnyPath, Request
from detcore.picture_files import is_picture
from detcore.wording import InputError

Contents = Literal["labels", "detections", "pictures", "class list"]
_LIST_SUFFIXES = (".txt", ".names", ".labels", ".json", *YAML_SUFFIXES)
_MOST_WORDS = 5  # in a class's name; more is prose


def contents_of(path: AnyPath, *, encoding: str = "utf-8") -> Contents | None:
    """What the readers find in a file or folder, or None where none of them can read it.

    Boxes with scores are detections, and a folder with both labels and pictures is labels.
    """
    path = Path(path)
    for detections in (False, True):
        with suppress(InputError):
            table = read_table(path, Request(detections, encoding))
            scored = table.scores is not None and len(table) > 0
            # An empty list is what a detector writes when it finds nothing.
            if scored or (table.format == "JSON" and not len(table)):
                return "detections"
            if len(table) or (len(table.pictures) and path.suffix.lower() != ".txt"):
                return "labels"
    names = files_under(path) if path.is_dir() else [path.name] * path.is_file()
    if any(map(is_picture, names)):
        return "pictures"
    if len(names) == 1 and names[0].lower().endswith(_LIST_SUFFIXES):
        with suppress(InputError):
            listing = read_class_list(path / names[0] if path.is_dir() else path, encoding)
            if all(map(_could_name_a_class, listing.texts)):
                return "class list"
    return None


def _could_name_a_class(text: str) -> bool:
    return len(text.split()) <= _MOST_WORDS and not is_picture(text) and not looks_like_a_row(text)
