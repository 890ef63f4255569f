"""Binaries as the browser gets them: gzipped, cut into parts, each part a classic script."""

import base64
import gzip
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from detcore.downloads import cached_folder, content_key

SITE_FOLDER = "assets/runtime"
LARGE = "large-"  # starts the file names of a payload that no saved copy holds
# Small enough that no part holds up the page, and that a slow line still shows progress.
PART_BYTES = 750_000


@dataclass(frozen=True)
class Payload:
    """`parts` maps each script's place in the site to its file; `size` counts gzipped bytes."""

    parts: dict[str, Path]
    size: int
    unpacked_size: int


def archive(files: Mapping[str, bytes]) -> bytes:
    """Files as one line that lists their names and sizes, then their bytes end to end.

    >>> archive({"b.txt": b"two", "a.txt": b"1"})
    b'[["a.txt", 1], ["b.txt", 3]]\\n1two'
    """
    names = sorted(files)
    listing = json.dumps([(name, len(files[name])) for name in names]).encode("ascii")
    return b"".join([listing, b"\n", *(files[name] for name in names)])


def payload(name: str, key: str, make: Callable[[], bytes]) -> Payload:
    """The payload of what `make` returns, made once for each `key`."""

    def write_parts(folder: Path) -> None:
        content = make()
        packed = gzip.compress(content, compresslevel=7, mtime=0)
        # A name that follows the content lets browsers keep a part, and never mix two releases.
        version = content_key(packed)[:10]
        for number, start in enumerate(range(0, len(packed), PART_BYTES)):
            file = f"{name}.{version}.{number:02}.js"
            text = base64.b64encode(packed[start : start + PART_BYTES]).decode("ascii")
            script = f'handbookPart({json.dumps(f"{SITE_FOLDER}/{file}")},"{text}")'
            (folder / file).write_text(script, encoding="ascii")
        (folder / "sizes").write_text(json.dumps([len(packed), len(content)]), encoding="ascii")

    folder = cached_folder("payloads", content_key(name, key, Path(__file__)), write_parts)
    parts = {f"{SITE_FOLDER}/{file.name}": file for file in sorted(folder.glob("*.js"))}
    return Payload(parts, *json.loads((folder / "sizes").read_bytes()))


def file_payload(name: str, file: Path) -> Payload:
    return payload(name, content_key(file), file.read_bytes)


def archive_payload(name: str, files: Mapping[str, bytes]) -> Payload:
    packed = archive(files)
    return payload(name, content_key(packed), lambda: packed)
