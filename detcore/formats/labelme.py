"""LabelMe's JSON, a file per picture. AnyLabeling and X-AnyLabeling write it too."""

from collections.abc import Sequence
from math import dist
from pathlib import Path

import msgspec

from detcore.formats.files import check_box_count, refusal
from detcore.formats.gathering import Gathered, stated_size
from detcore.formats.json_documents import decode
from detcore.formats.marks import marks_in
from detcore.formats.names import named_after
from detcore.formats.shapes import hull, round_ellipse
from detcore.formats.table import BoxTable, Request
from detcore.wording import t

_WITHOUT_AREA = ("point", "points", "line", "linestrip")


class _Shape(msgspec.Struct):
    label: str | int
    points: list[tuple[float, float]]
    shape_type: str | None = None
    flags: dict[str, object] | None = None
    difficult: bool | None = None
    score: float | None = None


class _File(msgspec.Struct, rename="camel"):
    shapes: list[_Shape]
    image_path: str | None = None
    image_width: float | None = None
    image_height: float | None = None


def read_labelme(path: Path, names: Sequence[str] | None, request: Request) -> BoxTable:
    """One file, or the files `names` in the folder `path`."""
    gathered = Gathered()
    gathered.formats["LabelMe"] = None
    for name in [path.name] if names is None else names:
        source = path if names is None else path / name
        file = decode(source, _File, request.encoding, tool="LabelMe")
        own_name, stated_name = named_after(name, file.image_path or "")
        size = stated_size(file.image_width, file.image_height)
        picture = gathered.add_picture(source, own_name, size, stated_name)
        for position, shape in enumerate(file.shapes, start=1):
            if shape.shape_type in _WITHOUT_AREA:
                gathered.skipped[shape.shape_type] += 1
                continue
            marks = marks_in([("difficult", shape.difficult), *(shape.flags or {}).items()])
            try:
                gathered.add_box(picture, str(shape.label), _corners(shape), shape.score, marks)
            except ValueError:
                problem = t("this shape lacks its label or its points. Mend it or remove it.")
                raise refusal(gathered.place(picture, position), problem) from None
        check_box_count(path, len(gathered))
    return gathered.table(path)


def _corners(shape: _Shape) -> list[float]:
    if shape.shape_type == "circle":
        centre, on_edge = shape.points
        radius = dist(centre, on_edge)
        return round_ellipse(*centre, radius, radius, 0)
    xs, ys = zip(*shape.points, strict=True)
    return hull(xs, ys)
