"""Copies of pictures with their detections drawn on. No file is ever overwritten."""

import io
from contextlib import suppress
from itertools import count
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from detcore.census.folders import DRAWINGS_MARK
from detcore.detections import Detections
from detcore.pixels import Pixels

# Light enough for black text. The label, and not the colour, says what a box is.
_COLOURS = ("#f0e442", "#56b4e9", "#e69f00", "#4fd6a9", "#e79fcb", "#ff8a65", "#ffffff")
_KEPT_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG"}


def make_drawings_folder(folder: Path) -> None:
    """A new folder is marked, so that a later search does not take its drawings for pictures."""
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        (folder / DRAWINGS_MARK).touch()


def draw_detections(picture: Pixels, detections: Detections) -> Image.Image:
    image = Image.fromarray(picture)
    pen = ImageDraw.Draw(image)
    line = max(2, round(max(image.size) / 640))
    font = ImageFont.load_default(size=6.5 * line)
    colours = [_COLOURS[label % len(_COLOURS)] for label in detections.labels.tolist()]
    rows = zip(detections.boxes.tolist(), colours, detections.names, detections.scores, strict=True)
    worst_first = list(rows)[::-1]  # so that the best lies on top
    for box, colour, _, _ in worst_first:
        pen.rectangle(box, outline=colour, width=line)
    for box, colour, name, score in worst_first:
        text = f"{name} {score:.0%}"
        width, height = font.getlength(text) + 2 * line, 8 * line
        x, y = max(min(box[0], image.width - width), 0), max(box[1] - height, 0)
        pen.rectangle((x, y, x + width, y + height), fill=colour)
        pen.text((x + line, y), text, fill="black", font=font)
    return image


def save_drawing(picture: Pixels, detections: Detections, wanted: Path) -> Path:
    """Save as `wanted`, or with `-2`, `-3`… if that is taken. Rarer formats gain `.png`."""
    if wanted.suffix.lower() not in _KEPT_FORMATS:
        wanted = wanted.with_name(f"{wanted.name}.png")
    encoded = io.BytesIO()
    image = draw_detections(picture, detections)
    image.save(encoded, _KEPT_FORMATS[wanted.suffix.lower()], quality=90, compress_level=3)
    wanted.parent.mkdir(parents=True, exist_ok=True)
    numbers, path = count(2), wanted
    while True:
        with suppress(FileExistsError), path.open("xb") as file:
            file.write(encoded.getbuffer())
            return path
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
