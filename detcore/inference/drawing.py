"""Copies of pictures with their detections drawn on. No file is ever overwritten."""

import io
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from detcore.detections import Detections
from detcore.figures import percent
from detcore.inference.phrases import english_class_name
from detcore.own_files import create_file
from detcore.picture_files import DRAWING_MARK
from detcore.pixels import Pixels

# Light enough for black text, and the most different first. The label also says what a box is.
_COLOURS = (
    "#f0e442", "#56b4e9", "#ff6e5e", "#3fd68f", "#f58cf0", "#ffffff", "#f09a00", "#5ff5f5",
    "#9d86ff", "#a6ff3d", "#ffc9b0", "#a0a0a0",
)  # fmt: skip
_GOLDEN_ANGLE = 137.508  # steps of it round the colour wheel never land on an earlier hue
_KEPT_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG"}


class Drawings:
    """One run's drawings. A class gets the next free colour when it is first seen, and keeps it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._colours: defaultdict[str, str] = defaultdict(_distinct_colours().__next__)

    def save(self, picture: Pixels, detections: Detections, name: str) -> Path:
        """Save as `name`, or with `-2`, `-3`… if that is taken. Rarer formats gain `.png`."""
        wanted = self._folder / name
        if wanted.suffix.lower() not in _KEPT_FORMATS:
            wanted = wanted.with_name(f"{wanted.name}.png")
        image = _drawn(picture, detections, self._colours)
        content = _marked(image, _KEPT_FORMATS[wanted.suffix.lower()])
        wanted.parent.mkdir(parents=True, exist_ok=True)
        numbers, path = count(2), wanted
        while True:
            with suppress(FileExistsError):
                create_file(path, content)
                return path
            path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")


def _distinct_colours() -> Iterator[str]:
    yield from _COLOURS
    for step in count():
        yield f"hsl({step * _GOLDEN_ANGLE % 360:.1f}, 70%, {(62, 74, 84)[step % 3]}%)"


def _drawn(picture: Pixels, detections: Detections, palette: Mapping[str, str]) -> Image.Image:
    image = Image.fromarray(picture)
    pen = ImageDraw.Draw(image)
    line = max(2, round(max(image.size) / 640))
    font = ImageFont.load_default(size=6.5 * line)
    colours = [palette[name] for name in detections.names]
    rows = zip(detections.boxes.tolist(), colours, detections.names, detections.scores, strict=True)
    worst_first = list(rows)[::-1]  # so that the best lies on top
    for box, colour, _, _ in worst_first:
        pen.rectangle(box, outline=colour, width=line)
    for box, colour, name, score in worst_first:
        text = f"{english_class_name(name)} {percent(score)}"  # the font has only Latin letters
        width, height = font.getlength(text) + 2 * line, 8 * line
        x, y = max(min(box[0], image.width - width), 0), max(box[1] - height, 0)
        pen.rectangle((x, y, x + width, y + height), fill=colour)
        pen.text((x + line, y), text, fill="black", font=font)
    return image


def _marked(image: Image.Image, file_format: str) -> bytes:
    """The file's content, with the comment by which `is_drawing` knows it."""
    notes, encoded = PngInfo(), io.BytesIO()
    notes.add_text("Comment", DRAWING_MARK)
    image.save(
        encoded, file_format, quality=90, comment=DRAWING_MARK, compress_level=3, pnginfo=notes
    )
    return encoded.getvalue()
