"""Which files in an export's folder hold its boxes, among notes, lists and other splits."""

import re
from pathlib import Path

from detcore.formats.csv_header import has_header
from detcore.formats.files import ending_in, examples, quoted, read_text, refusal
from detcore.formats.json_documents import opening
from detcore.formats.table import Request
from detcore.formats.yolo import is_side_file
from detcore.formats.yolo_layouts import SPLITS, label_files
from detcore.wording import later, t

CSV_SUFFIXES = (".csv", ".tsv")
_BOX_KEYS = re.compile(r'"(?:annotations|bbox|shapes|objects|poly|rbox|original_width)"\s*:')
_LABELME_KEYS = re.compile(r'"(?:shapes|imagePath|imageData)"\s*:')


def is_labelme(path: Path, encoding: str) -> bool:
    return _LABELME_KEYS.search(opening(path, encoding)) is not None


def box_files(folder: Path, names: list[str], request: Request) -> tuple[list[str], list[str]]:
    """The files of the one set of boxes among `names`, and notes on how they were chosen."""
    tables = ending_in(names, ".json", *CSV_SUFFIXES)
    # VOC's ImageSets hold lists of names.
    rows = [name for name in label_files(names) if "imagesets/" not in name.lower()]
    per_picture = [ending_in(names, ".xml"), rows]
    sets = [files for files in [*([name] for name in tables), *per_picture] if files]
    notes: list[str] = []
    if len(sets) > 1:
        holding = [any(_holds_boxes(folder, name, request) for name in files) for files in sets]
        if any(holding) and not all(holding):
            unread = [files[0] for files, holds in zip(sets, holding, strict=True) if not holds]
            notes.append(
                later("Files without boxes were not read: {names}.", names=examples(unread))
            )
            sets = [files for files, holds in zip(sets, holding, strict=True) if holds]
    if len(sets) > 1 and any(
        is_labelme(folder / name, request.encoding) for name in ending_in(sets[0], ".json")
    ):
        files = ending_in([files[0] for files in sets], ".json")
        sets = [files, *sets[len(files) :]]
    if len(sets) > 1:
        split, sets = _in_split(sets, request.split)
        if split:
            notes.append(later("The split {split} was read.", split=quoted(split)))
    if len(sets) > 1:
        raise refusal(
            folder,
            t(
                "this holds more than one set of boxes: {choices}. Give the one file, or the one "
                "subfolder, that you mean.",
                choices=examples(files[0] for files in sets),
            ),
        )
    return (sets[0] if sets else []), notes


def _holds_boxes(folder: Path, name: str, request: Request) -> bool:
    """A file that may be a damaged set of boxes counts too, so that its reader refuses it."""
    path, suffix = folder / name, Path(name).suffix.lower()
    if suffix == ".txt":
        return not is_side_file(path, request.encoding)
    text = read_text(path, request.encoding).strip()
    if suffix == ".json":
        return bool(_BOX_KEYS.search(text)) or text == "[]" or not text.endswith(("}", "]"))
    return "<annotation" in text if suffix == ".xml" else has_header(path, text)


def _in_split(sets: list[list[str]], wanted: str | None) -> tuple[str | None, list[list[str]]]:
    """Exports name a split in the path: `valid/_annotations.json`, `instances_val2017.json`."""
    words = [set(re.findall(r"[a-z]+", files[0].lower())) for files in sets]
    if wanted or all(found & set(SPLITS) for found in words):
        for split in [wanted.lower()] if wanted else SPLITS:
            if chosen := [
                files for files, found in zip(sets, words, strict=True) if split in found
            ]:
                return split, chosen
    return None, sets
