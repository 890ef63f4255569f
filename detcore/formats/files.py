"""Opening a user's files: size limits, text, and the shape of every refusal."""

import os
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from detcore.wording import InputError, t

# COCO's training set is 0.5 GB of JSON: 118,287 pictures, 860,001 objects, 80 classes.
MAX_FILE_BYTES = 2_000_000_000
MAX_FILES = 2_000_000
MAX_PICTURES = 2_000_000
MAX_BOXES = 20_000_000
MAX_CLASSES = 10_000

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def refusal(place: Path | str, problem: str) -> InputError:
    """The error for a fault at `place`: a file, or what `at` returns."""
    return InputError(f"{shown(place) if isinstance(place, Path) else place}: {problem}")


def at(path: Path, place: str) -> str:
    """A place inside a file, such as `labels.csv, row 3`."""
    return f"{shown(path)}, {place}"


def at_line(path: Path, line: int) -> str:
    return at(path, t("line {line}", line=line))


def shown(text: object) -> str:
    """A user's text, with nothing in it that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", str(text))


def quoted(text: object) -> str:
    """A user's name or value, short enough for a message.

    >>> quoted("tuk-tuk")
    '“tuk-tuk”'
    """
    whole = shown(text)
    return f"“{whole if len(whole) <= 100 else f'{whole[:50]}…{whole[-50:]}'}”"


def examples(names: Iterable[object], count: int = 5) -> str:
    """The first few names, quoted."""
    first = [quoted(name) for name in islice(names, count + 1)]
    return ", ".join(first[:count] + ["…"] * (len(first) > count)) or "–"


def check_limit(path: Path, count: int, limit: int, things: str) -> None:
    """Refuse `count` things where at most `limit` are read."""
    if count > limit:
        problem = t(
            "more than {limit:,} {things}, which is the limit. Evaluate a part of the set.",
            limit=limit,
            things=things,
        )
        raise refusal(path, problem)


def check_box_count(path: Path, count: int) -> None:
    check_limit(path, count, MAX_BOXES, t("boxes"))


def check_file_size(path: Path) -> None:
    check_limit(path, path.stat().st_size, MAX_FILE_BYTES, t("bytes"))


def read_text(path: Path, encoding: str) -> str:
    """The file's text, without a byte-order mark and with `\\n` ending each line."""
    check_file_size(path)
    try:
        text = path.read_text(encoding=encoding)
    except LookupError:
        raise refusal(
            path,
            t(
                "there is no text encoding called {encoding}. Try utf-8, cp874 or cp1252.",
                encoding=quoted(encoding),
            ),
        ) from None
    except UnicodeError:
        raise _wrong_encoding(path, encoding) from None
    if "\0" in text:
        raise _wrong_encoding(path, encoding)
    return text.removeprefix("\ufeff")


def _wrong_encoding(path: Path, encoding: str) -> InputError:
    name = shown(encoding).upper()
    return refusal(
        path,
        t(
            "this is not {name} text. Save it as UTF-8, or name its encoding with --encoding: "
            "cp874 (Thai Windows), cp1252 (Western Windows) or utf-16 (Excel's Unicode text, "
            "PowerShell). Add --detection-encoding if the two sides differ.",
            name=name,
        ),
    )


def files_under(folder: Path) -> list[str]:
    """Every file's name relative to `folder`, sorted, with `/`. Hidden ones are left out."""
    names: list[str] = []
    visited: set[Path] = set()
    for parent, folders, files in os.walk(folder, onerror=_raise, followlinks=True):
        here = Path(parent)
        if (real := here.resolve()) in visited:  # A link back to a folder already listed.
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        prefix = "".join(f"{part}/" for part in here.relative_to(folder).parts)
        names += [prefix + name for name in files if not name.startswith(".")]
        check_limit(folder, len(names), MAX_FILES, t("files"))
    return sorted(names)


def _raise(error: OSError) -> None:
    raise error


def ending_in(names: Sequence[str], *suffixes: str) -> list[str]:
    return [name for name in names if name.lower().endswith(suffixes)]
