"""What counts as a picture file, and how large one is. No pixels are decoded here."""

from pathlib import Path

from detcore.book import current_book
from detcore.wording import InputError, t

# Some of these cannot be read. They are pictures all the same, so each is tried and reported.
PICTURE_SUFFIXES = (
    ".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif", ".tif", ".tiff", ".bmp", ".gif",
    ".ppm", ".pgm", ".pbm", ".pnm", ".jp2", ".mpo", ".heic", ".heif", ".jxl", ".dng",
)  # fmt: skip
_SHOWN_BY_BROWSERS = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp")


def docs_picture(name: str) -> Path:
    """The file of an author's own picture, given its path below `docs/`."""
    path = current_book().docs / name
    is_within = not (Path(name).anchor or ".." in Path(name).parts)
    if not (is_within and path.is_file() and name.lower().endswith(_SHOWN_BY_BROWSERS)):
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


def picture_size(path: Path) -> tuple[int, int] | None:
    """Width and height, upright as its EXIF data says. None where the header does not tell."""
    import imagesize  # type: ignore[import-untyped]

    with path.open("rb") as file:
        width, height = imagesize.get(file)
    return (width, height) if min(width, height) > 0 else None
