"""What counts as a picture file, and how large one is. No pixels are decoded here."""

import re
from contextlib import suppress
from pathlib import Path

from detcore.book import current_book
from detcore.wording import InputError, later, t

# Some of these cannot be read. They are pictures all the same, so each is tried and reported.
PICTURE_SUFFIXES = (
    ".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif", ".tif", ".tiff", ".bmp", ".gif",
    ".ppm", ".pgm", ".pbm", ".pnm", ".jp2", ".mpo", ".heic", ".heif", ".jxl", ".dng",
)  # fmt: skip
VIDEO_SUFFIXES = (
    ".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".wmv", ".asf", ".flv", ".mpg", ".mpeg", ".ts",
    ".mts", ".m2ts", ".3gp", ".ogv", ".mjpg", ".mjpeg", ".h264", ".264", ".h265", ".265", ".hevc",
    ".dav",
)  # fmt: skip
# A comment inside each copy that `--draw` saves, so that it is known wherever it is moved.
DRAWING_MARK = "detcore drawing, format 1"
SAVE_THE_FRAMES = later(
    "Save its frames as pictures first, for example with: ffmpeg -i VIDEO -vf fps=1 %05d.jpg"
)
# How AVI, Matroska, FLV, WMV, MPEG and MP4 begin. HEIC and AVIF are MP4 with other brands.
_VIDEO_START = re.compile(
    rb"RIFF....AVI |\x1aE\xdf\xa3|FLV\x01|0&\xb2u|\0\0\x01\xba|....ftyp(iso|mp4|avc|qt|M4V|3g)",
    re.DOTALL,
)
_SHOWN_BY_BROWSERS = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp")


def docs_picture(name: str) -> Path:
    """The file of an author's own picture, given its path below `docs/`."""
    path = current_book().docs / name
    is_within = not (Path(name).anchor or ".." in Path(name).parts)
    if not (is_within and path.is_file() and is_shown_by_browsers(name)):
        raise InputError(
            t(
                "There is no picture {name}. Give the path of a JPEG, PNG or WebP file below "
                "docs/, such as chapters/gate.jpg.",
                name=name,
            )
        )
    return path


def is_picture(name: str) -> bool:
    return name.lower().endswith(PICTURE_SUFFIXES)


def is_shown_by_browsers(name: str) -> bool:
    return name.lower().endswith(_SHOWN_BY_BROWSERS)


def is_video(path: Path) -> bool:
    """By its name, or else by how it begins."""
    return path.name.lower().endswith(VIDEO_SUFFIXES) or bool(_VIDEO_START.match(_start_of(path)))


def is_drawing(path: Path) -> bool:
    """Whether this is a copy that `--draw` saved."""
    return DRAWING_MARK.encode() in _start_of(path)


def _start_of(path: Path) -> bytes:
    """Nothing for a pipe, or for a file that cannot be read: reading its pixels will say why."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(512)
    return b""


def picture_size(path: Path) -> tuple[int, int] | None:
    """Width and height, upright as its EXIF data says. None where the header does not tell."""
    import imagesize  # type: ignore[import-untyped]

    with path.open("rb") as file:
        width, height = imagesize.get(file)
    return (width, height) if min(width, height) > 0 else None
