"""Which picture a name means, when two tools spell it differently."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product
from pathlib import PurePosixPath

import numpy as np

from detcore.boxes import Indices
from detcore.picture_files import PICTURE_SUFFIXES

UNKNOWN, AMBIGUOUS = -1, -2

# Folders that belong to a format's layout. Any other folder may be a camera, and is kept.
_LAYOUT_FOLDERS = re.compile(
    r"(?<![^/])(?:\.{0,2}|images|labels|annotations|jpegimages|obj_\w+_data)/", re.IGNORECASE
)
_ROBOFLOW_SUFFIX = re.compile(r"(?:_(?:jpe?g|png|bmp|webp|tiff?))?\.rf\.[0-9a-z]+")
# Label Studio puts eight hex digits before the name of an uploaded file.
_UPLOAD_PREFIX = re.compile(r"(?:^.*upload[/\\]+\d+[/\\]+|(?<![^/\\]))[0-9a-f]{8}(?:-|__)")
_LEADING_ZEROS = re.compile(r"(?<![^/])0+(?=\d+$)")


def without_extension(name: str) -> str:
    """Only a picture's extension goes: `frame.0001` keeps its dot."""
    return name.rpartition(".")[0] if name.lower().endswith(PICTURE_SUFFIXES) else name


def without_layout_folders(name: str) -> str:
    """
    >>> without_layout_folders("./labels/north/0001")
    'north/0001'
    """
    return _LAYOUT_FOLDERS.sub("", name) if "/" in name else name


def named_after(label_file: str, stated: str) -> tuple[str, str]:
    """A picture's name from its own label file's, and the name stated inside, which may be stale.

    >>> named_after("Annotations/a.xml", "C:/set/a.jpg")
    ('a.jpg', 'C:/set/a.jpg')
    """
    name = without_layout_folders(label_file.rpartition(".")[0])
    folder, slash, stem = name.rpartition("/")
    inside = PurePosixPath(stated.strip().replace("\\", "/"))
    if without_extension(inside.name) == stem:
        name = folder + slash + inside.name
    return name, str(inside) if inside.name else name


def folded(name: str) -> str:
    """Without the differences of case, and of Unicode spelling between Windows and macOS."""
    return unicodedata.normalize("NFKC", name).casefold().strip()


# Each spelling is made from the one before, and ignores a little more.
_LOOSER_SPELLINGS: tuple[Callable[[str], str], ...] = (
    lambda name: name,
    lambda name: without_layout_folders(name.replace("\\", "/")),
    folded,
    without_extension,
    partial(_ROBOFLOW_SUFFIX.sub, ""),
    partial(_LEADING_ZEROS.sub, ""),
    lambda name: name.replace(" ", "_"),
)


def match_names(wanted: Sequence[str], known: Sequence[str]) -> Indices:
    """For each wanted name, its index in `known`, or `UNKNOWN`, or `AMBIGUOUS`.

    The closest spelling wins, and no known name is given out twice. After whole names, one may
    match another that only has more folders in front.

    >>> match_names(["cam2/0001", "C:/runs/A.JPG"], ["a.png", "cam1/0001.jpg"]).tolist()
    [-1, 0]
    """
    found = [UNKNOWN] * len(wanted)
    # An upload's prefix goes from one side at a time: two prefixes that differ may be two dates.
    for side, look_up in product((None, "known", "wanted"), (_by_whole_name, _by_ending)):
        if UNKNOWN not in found:
            break
        spelled_wanted = _as_before_upload(wanted) if side == "wanted" else wanted
        spelled_known = _as_before_upload(known) if side == "known" else known
        if side and spelled_wanted == wanted and spelled_known == known:
            continue
        for spelling in _LOOSER_SPELLINGS:
            waiting = [index for index, match in enumerate(found) if match == UNKNOWN]
            if not waiting:
                break
            spelled_wanted = list(map(spelling, spelled_wanted))
            spelled_known = list(map(spelling, spelled_known))
            matches = look_up([spelled_wanted[index] for index in waiting], spelled_known)
            _settle(found, waiting, matches)
    return np.array(found, np.int64)


def _as_before_upload(names: Sequence[str]) -> list[str]:
    return [_UPLOAD_PREFIX.sub("", name) for name in names]


def _settle(found: list[int], waiting: list[int], matches: list[int]) -> None:
    taken = set(found)
    claims: dict[int, int] = {}
    for index, match in zip(waiting, matches, strict=True):
        if match < 0:
            found[index] = match
        elif match in claims:
            found[index] = found[claims[match]] = AMBIGUOUS
        elif match not in taken:
            found[index], claims[match] = match, index


def _index(entries: Iterable[tuple[int, str]]) -> dict[str, int]:
    index: dict[str, int] = {}
    for position, name in entries:
        index[name] = AMBIGUOUS if name in index else position
    return index


def _by_whole_name(wanted: Sequence[str], known: Sequence[str]) -> list[int]:
    index = _index(enumerate(known))
    return [index.get(name, UNKNOWN) for name in wanted]


def _by_ending(wanted: Sequence[str], known: Sequence[str]) -> list[int]:
    whole = _index(enumerate(known))
    endings = _index((i, ending) for i, name in enumerate(known) for ending in _endings(name))
    return [
        endings.get(name, next((whole[end] for end in _endings(name) if end in whole), UNKNOWN))
        for name in wanted
    ]


def _endings(name: str) -> list[str]:
    """`a/b/c` gives `b/c` and `c`."""
    parts = name.rsplit("/", 16)
    return ["/".join(parts[start:]) for start in range(1, len(parts))]
