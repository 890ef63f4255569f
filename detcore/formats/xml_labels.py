"""Pascal VOC's XML, a file per picture, and CVAT's, a file per task."""

from array import array
from collections import Counter
from collections.abc import Sequence
from math import cos, hypot, nan, radians, sin
from pathlib import Path, PurePosixPath
from unicodedata import normalize
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from detcore.formats import files
from detcore.formats.files import at, at_line, check_box_count, quoted, read_text, refusal, shown
from detcore.formats.names import without_extension, without_layout_folders
from detcore.formats.table import BoxTable, Listing, Numbering, Request, hull
from detcore.wording import later, t

_CVAT_SHAPES = ("box", "polygon", "ellipse", "mask")


class _Gathered:
    """Pictures and boxes from any number of XML files."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.other_names: list[str] = []
        self.sources: list[Path] = []
        self.sizes: list[tuple[float, float]] = []
        self.classes = Numbering[str]()
        self.rows = array("d")
        self.skipped: Counter[str] = Counter()
        self.formats: dict[str, None] = {}

    def add_picture(self, source: Path, name: str, size: tuple[float, float], other: str) -> int:
        self.names.append(name)
        self.other_names.append(other)
        self.sources.append(source)
        self.sizes.append(size)
        return len(self.names) - 1

    def add_box(
        self, picture: int, label: str, box: Sequence[float], score: str | None, difficult: bool
    ) -> None:
        if not label:
            raise ValueError("name")
        self.rows.extend(
            (picture, self.classes[normalize("NFC", label)], *box, _optional(score), difficult)
        )

    def table(self, path: Path) -> BoxTable:
        rows = np.frombuffer(self.rows, np.float64).reshape(-1, 8)
        picture = rows[:, 0].astype(np.int64)

        def place(row: int) -> str:
            index = picture[row]
            position = int((picture[: row + 1] == index).sum())
            return _at_object(self.sources[index], self.names[index], position)

        table = BoxTable(
            path,
            " + ".join(self.formats),
            Listing(self.names, other_names=self.other_names),
            Listing(list(self.classes)),
            picture,
            rows[:, 1].astype(np.int64),
            rows[:, 2:6],
            "xyxy",
            place,
            sizes=np.array(self.sizes, np.float64).reshape(-1, 2),
            scores=None if np.isnan(rows[:, 6]).all() else rows[:, 6],
            difficult=rows[:, 7] > 0,
        )
        if self.skipped:
            counts = ", ".join(f"{shown(tag)} {count:,}" for tag, count in self.skipped.items())
            table.notes.append(
                later("Shapes that enclose no area were set aside: {counts}.", counts=counts)
            )
        return table


def read_xml(path: Path, names: Sequence[str] | None, request: Request) -> BoxTable:
    """One file, or the files `names` in the folder `path`."""
    gathered = _Gathered()
    for name in [path.name] if names is None else names:
        source = path if names is None else path / name
        root = _parse(source, request.encoding)
        if root.tag == "annotation":
            _add_voc(gathered, source, name, root)
        elif root.tag == "annotations":
            _add_cvat(gathered, source, root)
        else:
            raise refusal(
                source,
                t(
                    "the XML starts with {tag}, not VOC's <annotation> or CVAT's <annotations>. "
                    "Export the labels in one of those forms, or move this file away.",
                    tag=quoted(root.tag),
                ),
            )
        check_box_count(path, len(gathered.rows) // 8)
    return gathered.table(path)


def _parse(path: Path, encoding: str) -> Element:
    from defusedxml import DefusedXmlException
    from defusedxml import ElementTree as GuardedTree

    text = read_text(path, encoding).lstrip()
    try:
        # Entities can only be declared in a DOCTYPE, and the guarded parser is much slower.
        return GuardedTree.fromstring(text) if "<!DOCTYPE" in text else ElementTree.fromstring(text)
    except DefusedXmlException:
        raise refusal(
            path,
            t("this XML declares entities, which are never expanded. Remove its <!DOCTYPE …>."),
        ) from None
    except ElementTree.ParseError as error:
        raise refusal(
            at_line(path, error.position[0]),
            t(
                "the XML is broken ({error}). Mend it or export it again; & must be written &amp;.",
                error=error,
            ),
        ) from None


def _add_voc(gathered: _Gathered, source: Path, relative_name: str, root: Element) -> None:
    """The picture is named after the XML file, as in the devkit: `<filename>` is often stale."""
    gathered.formats["VOC XML"] = None
    name = without_layout_folders(relative_name[: -len(".xml")])
    folder, slash, stem = name.rpartition("/")
    stated = PurePosixPath((root.findtext("filename") or "").strip().replace("\\", "/"))
    if without_extension(stated.name) == stem:
        name = folder + slash + stated.name
    size = _size(root.findtext("size/width"), root.findtext("size/height"))
    picture = gathered.add_picture(source, name, size, str(stated) if stated.name else name)
    for position, item in enumerate(root.findall("object"), start=1):
        try:
            corners = item.findall("bndbox")[0]
            gathered.add_box(
                picture,
                (item.findtext("name") or "").strip(),
                [float(corners.findtext(side, "")) for side in ("xmin", "ymin", "xmax", "ymax")],
                item.findtext("score") or item.findtext("confidence"),
                (item.findtext("difficult") or "").strip().lower() in ("1", "true"),
            )
        except (ValueError, IndexError):
            raise refusal(
                _at_object(source, name, position),
                t(
                    "an object needs a <name>, and a <bndbox> with a plain number in each of "
                    "<xmin>, <ymin>, <xmax> and <ymax>. Mend it or remove it."
                ),
            ) from None


def _add_cvat(gathered: _Gathered, source: Path, root: Element) -> None:
    gathered.formats["CVAT XML"] = None
    for label in root.findall("meta//labels/label"):
        if label.findtext("type", "any") not in ("tag", "points", "polyline", "skeleton"):
            gathered.classes.column([label.findtext("name", "").strip()])
    images = root.findall("image")
    for image in images:
        name = image.get("name") or image.get("id", "")
        size = _size(image.get("width"), image.get("height"))
        picture = gathered.add_picture(source, name, size, name)
        for position, shape in enumerate(image, start=1):
            _add_cvat_shape(gathered, picture, position, shape, shape.get("label", ""))
    if not images:
        _add_cvat_tracks(gathered, source, root)


def _add_cvat_tracks(gathered: _Gathered, source: Path, root: Element) -> None:
    """A video's frames are named as CVAT names them on export: `frame_000042`."""
    size = _size(*(root.findtext(f"meta//original_size/{side}") for side in ("width", "height")))
    pictures: dict[int, int] = {}

    def picture_of(frame: int) -> int:
        if frame not in pictures:
            pictures[frame] = gathered.add_picture(source, f"frame_{frame:06}", size, str(frame))
        return pictures[frame]

    try:
        start = int(root.findtext("meta//start_frame") or 0)
        step = int((root.findtext("meta//frame_filter") or "").partition("=")[2] or 1)
        count = int(root.findtext("meta//size") or 0)
        shapes = [(int(s.attrib["frame"]), s, track) for track in root.iter("track") for s in track]
    except (ValueError, KeyError):
        raise refusal(
            source, t("the video's frames are not numbered. Export the task as “CVAT for images”.")
        ) from None
    files.check_limit(source, count, files.MAX_PICTURES, t("pictures"))
    for position in range(count):
        picture_of(start + position * step)
    for position, (frame, shape, track) in enumerate(shapes, start=1):
        if shape.get("outside") != "1":
            _add_cvat_shape(gathered, picture_of(frame), position, shape, track.get("label", ""))


def _add_cvat_shape(
    gathered: _Gathered, picture: int, position: int, shape: Element, label: str
) -> None:
    if shape.tag not in _CVAT_SHAPES:
        gathered.skipped[shape.tag] += 1
        return
    extras = {item.get("name", "").lower(): item.text or "" for item in shape}
    score = shape.get("score") or extras.get("score") or extras.get("confidence")
    difficult = extras.get("difficult", "").lower() in ("1", "true")
    try:
        gathered.add_box(picture, label.strip(), _cvat_corners(shape), score, difficult)
    except (ValueError, KeyError):
        raise refusal(
            _at_object(gathered.sources[picture], gathered.names[picture], position),
            t(
                "this <{tag}> lacks its label, or a coordinate is missing or not a number. Mend "
                "it or remove it.",
                tag=shape.tag,
            ),
        ) from None


def _cvat_corners(shape: Element) -> list[float]:
    """The upright box round a shape."""

    def numbers(*names: str) -> list[float]:
        return [float(shape.attrib[name]) for name in names]

    if shape.tag == "polygon":
        points = [float(value) for value in shape.attrib["points"].replace(";", ",").split(",")]
        return hull(points[::2], points[1::2])
    if shape.tag == "mask":
        left, top, width, height = numbers("left", "top", "width", "height")
        return [left, top, left + width, top + height]
    angle = radians(float(shape.get("rotation", 0)))
    along, across = abs(cos(angle)), abs(sin(angle))
    if shape.tag == "ellipse":
        x, y, rx, ry = numbers("cx", "cy", "rx", "ry")
        reach_x, reach_y = hypot(rx * along, ry * across), hypot(rx * across, ry * along)
    else:
        x1, y1, x2, y2 = corners = numbers("xtl", "ytl", "xbr", "ybr")
        if not angle:
            return corners
        x, y, rx, ry = (x1 + x2) / 2, (y1 + y2) / 2, (x2 - x1) / 2, (y2 - y1) / 2
        reach_x, reach_y = rx * along + ry * across, rx * across + ry * along
    return [x - reach_x, y - reach_y, x + reach_x, y + reach_y]


def _at_object(source: Path, picture: str, position: int) -> str:
    return at(
        source, t("object {position} of {picture}", position=position, picture=quoted(picture))
    )


def _optional(text: str | None) -> float:
    return float(text) if text and text.strip() else nan


def _size(width: str | None, height: str | None) -> tuple[float, float]:
    try:
        return _optional(width), _optional(height)
    except ValueError:  # Some tools write "Unknown" here, and the boxes are still good.
        return nan, nan
