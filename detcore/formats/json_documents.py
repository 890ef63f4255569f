"""JSON into typed rows, quickly, with faults placed by line or entry."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from detcore.arrays import as_array
from detcore.formats.files import at, at_line, check_file_size, read_text, refusal, shown
from detcore.wording import InputError, t

_Shape = TypeVar("_Shape")

_BLOCK_BYTES = 1 << 17
_UP_TO_LAST_ROW_END = re.compile(rb".*\}(?=\s*,\s*\{)", re.DOTALL)
_FAULT = re.compile(r"(?P<what>.*) - at `\$\.?(?P<list>\w*)\[(?P<index>\d+)\]\.?(?P<field>.*)`")
_NOT_PLAIN_JSON = (msgspec.DecodeError, UnicodeError, RecursionError)


def opening(path: Path, encoding: str) -> str:
    """The start of the document: enough to tell what kind it is."""
    check_file_size(path)
    with path.open("rb") as file:
        start = file.read(4096).lstrip()
    if start[:1] in (b"[", b"{") and b"\0" not in start:
        return start.decode("latin-1")
    return read_text(path, encoding).lstrip()[:4096]


def decode(path: Path, shape: type[_Shape], encoding: str, tool: str = "") -> _Shape:
    """The whole document. Fields that `shape` lacks, such as polygons, are skipped unread."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=shape, strict=False)
    except _NOT_PLAIN_JSON:
        return converted(path, _decode_slowly(path, encoding), shape, tool)


def converted(path: Path, value: object, shape: type[_Shape], tool: str = "") -> _Shape:
    """Lists and dictionaries as `shape`, which is COCO's layout unless it is another `tool`'s."""
    try:
        plain = msgspec.to_builtins(value, enc_hook=lambda array: as_array(array).tolist())
        return msgspec.convert(plain, shape, strict=False)
    except (msgspec.ValidationError, RecursionError, ValueError, TypeError) as error:
        place: Path | str = path
        what = shown(error)
        if fault := _FAULT.fullmatch(what):
            place = at_entry(path, int(fault["index"]), fault["list"])
            what = f"{fault['field']}: {fault['what']}".removeprefix(": ")
        raise not_the_layout(place, what, tool) from None


def not_the_layout(place: Path | str, what: str, tool: str = "") -> InputError:
    if tool:
        problem = t("{what}. {tool} does not write that. Export it again.", what=what, tool=tool)
        return refusal(place, problem)
    return refusal(
        place,
        t(
            "{what}. This is not COCO's layout, in which each box has {wanted} and each "
            'detection a "score". Mend it, or export the set as COCO JSON.',
            what=what,
            wanted='"image_id", "category_id", "bbox": [x, y, width, height]',
        ),
    )


def decode_in_batches(
    path: Path, shape: type[list[_Shape]], encoding: str
) -> Iterator[list[_Shape]]:
    """A long list, a few rows at a time, so that the rows never all exist as Python objects.

    Each block is cut at its last `}, {`. A cut inside a string or a nested list cannot parse, so
    a block that parses was cut between rows; after one that does not, the rest is read whole.
    """
    decoder = msgspec.json.Decoder(shape, strict=False)
    done, pending = 0, b""
    try:
        with path.open("rb") as file:
            while block := file.read(max(_BLOCK_BYTES, len(pending))):
                pending += block
                if cut := _UP_TO_LAST_ROW_END.match(pending):
                    rows = decoder.decode(cut[0] + b"]")
                    pending = b"[" + pending[pending.index(b"{", cut.end()) :]
                    done += len(rows)
                    yield rows
        yield decoder.decode(pending)
    except _NOT_PLAIN_JSON:
        yield decode(path, shape, encoding)[done:]


def at_entry(path: Path, index: int, within: str = "") -> str:
    """A place in a JSON list, counted from 1 as people do."""
    if within:
        return at(path, t('entry {number} of "{within}"', number=index + 1, within=within))
    return at(path, t("entry {number}", number=index + 1))


def _decode_slowly(path: Path, encoding: str) -> object:
    """Python's own parser knows line numbers, and reads the `NaN` that Python itself writes."""
    text = read_text(path, encoding)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise refusal(
            at_line(path, error.lineno),
            t(
                "the JSON breaks at column {colno} ({msg}). The file may be cut short, or hold "
                "several documents. Export it again, as one list or one object.",
                colno=error.colno,
                msg=error.msg,
            ),
        ) from None
    except (RecursionError, ValueError) as error:
        raise not_the_layout(path, shown(error)) from None
