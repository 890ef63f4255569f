"""Label Studio's own JSON and JSON-MIN: a list of tasks, with shapes in percent of the picture."""

from math import cos, radians, sin
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import msgspec

from detcore.formats.files import check_box_count, refusal
from detcore.formats.gathering import Gathered, stated_size
from detcore.formats.json_documents import at_entry, decode
from detcore.formats.marks import marks_in
from detcore.formats.shapes import hull, round_ellipse, round_rectangle
from detcore.formats.table import BoxTable, Request
from detcore.picture_files import is_picture
from detcore.wording import later, t

Fields = dict[str, Any]


class _Result(msgspec.Struct):
    value: Fields = {}
    id: str | int | None = None
    type: str = ""
    original_width: float | None = None
    original_height: float | None = None
    score: float | None = None


class _Attempt(msgspec.Struct):
    """One person's labels for a task, or one model's predictions."""

    result: list[_Result] = []
    was_cancelled: bool = False
    ground_truth: bool = False
    score: float | None = None


class _Task(msgspec.Struct):
    data: Fields
    annotations: list[_Attempt] = []
    predictions: list[_Attempt | int] = []


def read_label_studio(path: Path, request: Request) -> BoxTable:
    gathered = Gathered()
    gathered.formats["Label Studio"] = None
    unfinished = repeated = 0
    for index, entry in enumerate(decode(path, list[Fields], request.encoding, "Label Studio")):
        try:
            task = msgspec.convert(_in_full(entry), _Task, strict=False)
            attempts = _attempts(task, request.detections)
            unfinished += not attempts
            repeated += len(attempts) > 1
            if attempts:
                _add_task(gathered, path, _picture_name(task.data), attempts[-1])
        except (msgspec.ValidationError, ValueError, TypeError, LookupError):
            raise refusal(
                at_entry(path, index),
                t(
                    "a Label Studio task needs one picture, and each shape its label, its "
                    "position and the picture's size. Export the project as JSON again."
                ),
            ) from None
        check_box_count(path, len(gathered))
    if request.detections and not gathered.names:
        raise refusal(
            path,
            t(
                "no task in this Label Studio export has “predictions”, so it holds no "
                "detections. Give the labels first, and the detector's own results second."
            ),
        )
    table = gathered.table(path)
    if unfinished and not request.detections:
        table.notes.append(
            later("Tasks that nobody has labelled were set aside: {count:,}.", count=unfinished)
        )
    if repeated:
        table.notes.append(
            later(
                "Tasks that were done more than once: {count:,}. The result marked as ground "
                "truth was read, or else the last.",
                count=repeated,
            )
        )
    return table


def _in_full(entry: Fields) -> Fields:
    """JSON-MIN puts a task's data and its shapes side by side."""
    if "data" in entry:
        return entry
    lists = (value for value in entry.values() if isinstance(value, list))
    shapes = [shape | {"value": shape} for one in lists for shape in one if isinstance(shape, dict)]
    return {"data": entry, "annotations": [{"result": shapes}]}


def _attempts(task: _Task, detections: bool) -> list[_Attempt]:
    """The most trusted comes last."""
    predictions = [one for one in task.predictions if isinstance(one, _Attempt)]
    done = [one for one in task.annotations if not one.was_cancelled]
    return predictions if detections else sorted(done, key=lambda one: one.ground_truth)


def _picture_name(data: Fields) -> str:
    """From an address such as `/data/upload/3/a.jpg` or `/data/local-files/?d=north/a.jpg`."""
    names = {
        key: unquote(value.rpartition("?d=")[2].partition("?")[0])
        for key, value in data.items()
        if isinstance(value, str)
    }
    name, *_ = [names["image"]] if "image" in names else filter(is_picture, names.values())
    return name


def _add_task(gathered: Gathered, path: Path, name: str, attempt: _Attempt) -> None:
    # A region's shape, label and choices may be several results with one id.
    regions: dict[object, list[_Result]] = {}
    for position, result in enumerate(attempt.result):
        regions.setdefault(result.id or (position,), []).append(result)
    sizes = [(one.original_width, one.original_height) for one in attempt.result]
    width, height = stated_size(*next(filter(all, sizes), (None, None)))
    picture = gathered.add_picture(path, name, (width, height))
    for results in regions.values():
        value = {key: item for result in results for key, item in result.value.items()}
        if (corners := _corners(value, width / 100, height / 100)) is None:
            gathered.skipped[results[0].type or "?"] += 1
            continue
        (label,) = (one for key in value if key.endswith("labels") for one in value[key])
        score = next((one.score for one in results if one.score is not None), attempt.score)
        marks = marks_in((choice, True) for choice in value.get("choices", ()))
        gathered.add_box(picture, str(label), corners, score, marks)


def _corners(value: Fields, x_unit: float, y_unit: float) -> list[float] | None:
    if "points" in value:
        xs, ys = zip(*value["points"], strict=True)
        return hull([x * x_unit for x in xs], [y * y_unit for y in ys])
    if not value.keys() & {"height", "radiusX"}:
        return None
    x, y, angle = value["x"] * x_unit, value["y"] * y_unit, radians(value.get("rotation") or 0)
    if "radiusX" in value:
        return round_ellipse(x, y, value["radiusX"] * x_unit, value["radiusY"] * y_unit, angle)
    # A rectangle turns clockwise about its top left corner.
    width, height = value["width"] * x_unit, value["height"] * y_unit
    x += (width * cos(angle) - height * sin(angle)) / 2
    y += (width * sin(angle) + height * cos(angle)) / 2
    return round_rectangle(x, y, width, height, angle)
