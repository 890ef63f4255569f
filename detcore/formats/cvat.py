"""CVAT's XML: one task or a whole project, of pictures or of video."""

from collections.abc import Sequence
from math import radians
from pathlib import Path
from xml.etree.ElementTree import Element

from detcore.formats import files
from detcore.formats.files import refusal
from detcore.formats.gathering import Gathered, stated_size
from detcore.formats.marks import marks_in
from detcore.formats.shapes import hull, round_ellipse, round_rectangle
from detcore.formats.table import tidy
from detcore.wording import t

_SHAPES = ("box", "polygon", "ellipse", "mask")


def add_cvat(gathered: Gathered, source: Path, group: str, root: Element) -> None:
    """`group` tells this file's pictures from those of another file with the same names."""
    gathered.formats["CVAT XML"] = None
    for label in root.findall("meta//labels/label"):
        if label.findtext("type", "any") not in ("tag", "points", "polyline", "skeleton"):
            gathered.classes.column([tidy(label.findtext("name", ""))])
    tasks = root.findall("meta//task") or [root]
    folders = _task_folders(tasks)
    images = root.findall("image")
    for image in images:
        name = image.get("name") or image.get("id", "")
        size = stated_size(image.get("width"), image.get("height"))
        folder = folders.get(image.get("task_id", "")) or image.get("subset") or group
        picture = gathered.add_picture(source, name, size, group=folder)
        for position, shape in enumerate(image, start=1):
            _add_shape(gathered, picture, position, shape, shape.get("label", ""))
    if images:
        return
    try:
        videos = _videos(root, tasks)
    except (ValueError, KeyError):
        raise refusal(
            source, t("the video's frames are not numbered. Export the task as “CVAT for images”.")
        ) from None
    files.check_limit(source, sum(len(v[1]) for v in videos), files.MAX_PICTURES, t("pictures"))
    for task, frames, shapes in videos:
        sized = task if task.find("original_size") is not None else root
        size = stated_size(*(sized.findtext(f".//original_size/{s}") for s in ("width", "height")))
        folder = folders.get(task.findtext("id", "")) or group
        pictures = {
            # As CVAT names them on export.
            frame: gathered.add_picture(source, f"frame_{frame:06}", size, str(frame), folder)
            for frame in sorted({*frames, *(frame for frame, _, _ in shapes)})
        }
        for position, (frame, shape, name) in enumerate(shapes, start=1):
            _add_shape(gathered, pictures[frame], position, shape, name)


def _task_folders(tasks: Sequence[Element]) -> dict[str, str]:
    """By task id, the first of subset, name and id that tells a project's tasks apart."""
    ids = [task.findtext("id", "") for task in tasks]
    for field in ("subset", "name", "id") if len(tasks) > 1 else ():
        names = [task.findtext(field, "").strip() for task in tasks]
        if all(names) and len(set(names)) == len(names):
            return dict(zip(ids, names, strict=True))
    return {}


def _videos(
    root: Element, tasks: Sequence[Element]
) -> list[tuple[Element, range, list[tuple[int, Element, str]]]]:
    """Each task, its frames, and the frame, element and label of each of its shapes."""
    tracks: dict[str | None, list[Element]] = {task.findtext("id"): [] for task in tasks}
    for track in root.iter("track"):
        tracks[track.get("task_id") if len(tasks) > 1 else tasks[0].findtext("id")].append(track)
    videos = []
    frames_before: dict[str | None, int] = {}
    for task in tasks:
        start = int(task.findtext(".//start_frame") or 0)
        step = int((task.findtext(".//frame_filter") or "").partition("=")[2] or 1)
        stop = start + step * int(task.findtext(".//size") or 0)
        shapes = [
            (int(shape.attrib["frame"]), shape, track.get("label", ""))
            for track in tracks[task.findtext("id")]
            for shape in track
            if shape.get("outside") != "1"
        ]
        # Within a subset, newer releases number a task's frames on from the task before.
        before = frames_before.get(subset := task.findtext("subset"), 0)
        frames_before[subset] = before + stop
        offset = before if all(frame >= before for frame, _, _ in shapes) else 0
        videos.append((task, range(start + offset, stop + offset, step), shapes))
    return videos


def _add_shape(gathered: Gathered, picture: int, position: int, shape: Element, label: str) -> None:
    if shape.tag not in _SHAPES:
        gathered.skipped[shape.tag] += 1
        return
    extras = {item.get("name", "").lower(): item.text or "" for item in shape}
    score = shape.get("score") or extras.get("score") or extras.get("confidence")
    try:
        gathered.add_box(picture, label, _corners(shape), score, marks_in(extras.items()))
    except (ValueError, KeyError):
        raise refusal(
            gathered.place(picture, position),
            t(
                "this <{tag}> lacks its label, or a coordinate is missing or not a number. Mend "
                "it or remove it.",
                tag=shape.tag,
            ),
        ) from None


def _corners(shape: Element) -> list[float]:
    def numbers(*names: str) -> list[float]:
        return [float(shape.attrib[name]) for name in names]

    if shape.tag == "polygon":
        points = [float(value) for value in shape.attrib["points"].replace(";", ",").split(",")]
        return hull(points[::2], points[1::2])
    if shape.tag == "mask":
        left, top, width, height = numbers("left", "top", "width", "height")
        return [left, top, left + width, top + height]
    angle = radians(float(shape.get("rotation", 0)))
    if shape.tag == "ellipse":
        x, y, rx, ry = numbers("cx", "cy", "rx", "ry")
        return round_ellipse(x, y, rx, ry, angle)
    x1, y1, x2, y2 = corners = numbers("xtl", "ytl", "xbr", "ybr")
    if not angle:
        return corners
    return round_rectangle((x1 + x2) / 2, (y1 + y2) / 2, x2 - x1, y2 - y1, angle)
