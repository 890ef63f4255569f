"""Which files in an export's folder hold its boxes, among notes, lists and other splits."""

import re
from dataclasses import dataclass
from pathlib import Path

from detcore.formats.csv_header import has_header
from detcore.formats.files import ending_in, examples, read_text, refusal
from detcore.formats.json_documents import opening
from detcore.formats.side_files import is_side_file, label_files
from detcore.formats.splits import (
    SPLITS,
    in_split_folder,
    is_named_for,
    no_such_split,
    path_words,
    split_folders,
)
from detcore.formats.table import Request
from detcore.wording import t

CSV_SUFFIXES = (".csv", ".tsv")
_BOX_KEYS = re.compile(r'"(?:annotations|bbox|shapes|objects|poly|rbox|original_width)"\s*:')
_LABELME_KEYS = re.compile(r'"(?:shapes|imagePath|imageData)"\s*:')


def is_labelme(path: Path, encoding: str) -> bool:
    return _LABELME_KEYS.search(opening(path, encoding)) is not None


@dataclass(frozen=True)
class BoxFiles:
    """The files of one set of boxes, and how they were chosen, as `BoxTable` records that."""

    names: list[str]
    split: str | None
    splits: list[str]
    unread: list[str]


def box_files(folder: Path, names: list[str], request: Request) -> BoxFiles:
    tables = ending_in(names, ".json", *CSV_SUFFIXES)
    # VOC's ImageSets hold lists of names.
    rows = [name for name in label_files(folder, names) if "imagesets/" not in name.lower()]
    per_picture = [ending_in(names, ".xml"), rows]
    sets = [files for files in [*([name] for name in tables), *per_picture] if files]
    unread: list[str] = []
    if len(sets) > 1:
        holding = [any(_holds_boxes(folder, name, request) for name in files) for files in sets]
        if any(holding) and not all(holding):
            unread = [files[0] for files, holds in zip(sets, holding, strict=True) if not holds]
            sets = [files for files, holds in zip(sets, holding, strict=True) if holds]
    if len(sets) > 1 and any(
        is_labelme(folder / name, request.encoding) for name in ending_in(sets[0], ".json")
    ):
        files = ending_in([files[0] for files in sets], ".json")
        sets = [files, *sets[len(files) :]]
    splits = [split for split in SPLITS if any(split in _splits_of(files) for files in sets)]
    split = request.split
    if not split and len(sets) > 1 and all(_is_whole_set(s) and _splits_of(s) for s in sets):
        split = splits[0]
    if split and (chosen := list(filter(None, (_in_split(files, split) for files in sets)))):
        sets = chosen
    elif split and splits:
        raise no_such_split(folder, split, splits)
    else:
        split = None
    if len(sets) > 1:
        raise refusal(
            folder,
            t(
                "this holds more than one set of boxes: {choices}. Give the one file, or the one "
                "subfolder, that you mean.",
                choices=examples(files[0] for files in sets),
            ),
        )
    return BoxFiles(sets[0] if sets else [], split, splits, unread)


def _holds_boxes(folder: Path, name: str, request: Request) -> bool:
    """A file that may be a damaged set of boxes counts too, so that its reader refuses it."""
    path, suffix = folder / name, Path(name).suffix.lower()
    if suffix == ".txt":
        return not is_side_file(path)
    text = read_text(path, request.encoding).strip()
    if suffix == ".json":
        return bool(_BOX_KEYS.search(text)) or text == "[]" or not text.endswith(("}", "]"))
    return "<annotation" in text if suffix == ".xml" else has_header(path, text)


def _splits_of(files: list[str]) -> list[str]:
    if _is_whole_set(files):
        return [split for split in SPLITS if split in path_words(files[0])]
    return split_folders(files)


def _in_split(files: list[str], split: str) -> list[str]:
    if _is_whole_set(files):
        return files if is_named_for(files[0], split) else []
    return in_split_folder(files, split)


def _is_whole_set(files: list[str]) -> bool:
    """Then its own name may tell its split, which a picture's file's name never does."""
    return len(files) == 1 and not ending_in(files, ".txt")
