"""Telling the files that a reader drops on lab `your-data` apart, by their content."""

from collections import defaultdict
from pathlib import Path

from detcore.formats import contents_of
from detcore.live.host import Chosen, Host
from detcore.picture_files import is_picture
from detcore.wording import InputError, t
from labs._your_data_form import Controls

Kinds = dict[str | None, list[Path]]
SIDES = ("truth", "detections")
WHOLE_SETS = (".json", ".csv", ".tsv", ".zip", ".xlsx")
CLASS_LISTS = ("names", "detection_names", "second_names")


async def sort_files(
    host: Host[Controls], given: Chosen, aimed: str | None
) -> dict[str, list[Path]]:
    """Each control's share of the files. `aimed`, the one under the drop, only settles doubts."""
    kinds = _by_content(given.folder, host.controls.encoding)
    if set(kinds) == {"labels"}:
        # An export can serve for its pictures alone, and a COCO file or data.yaml as a class list.
        if aimed == "images" and any(is_picture(path.name) for path in given.paths):
            return {aimed: list(given.paths)}
        if aimed in CLASS_LISTS and len(given.paths) == 1:
            return {aimed: list(given.paths)}
    labels, detections = kinds.get("labels", []), kinds.get("detections", [])
    pictures, unknown = kinds.get("pictures", []), kinds.get(None, [])
    places = {"truth": labels, "detections": detections, "images": pictures}

    if lists := kinds.get("class list"):
        truth = _files_in(labels, given) or (await host.files("truth")).paths
        # Only YOLO labels lack names of their own.
        lacks_names = any(path.suffix == ".txt" for path in truth) or not (truth or detections)
        usual = "names" if lacks_names and (labels or not detections) else "detection_names"
        usual = "second_names" if aimed == "second" and not labels else usual
        if len(lists) > 1:
            raise InputError(t("Several class lists were given. Give each to its own button."))
        places[aimed if aimed in CLASS_LISTS else usual] = lists
    if len(labels) > 1:
        places["truth"] = labels + pictures  # an export's parts, which refer to each other
    if unknown:
        place = _place_of_unknown(unknown, places, host.controls, aimed)
        places[place] = places.get(place, []) + unknown
    if aimed == "second":
        places["second"] = places.get("second", []) + places.pop("detections")
    elif len(detections) == 2 and _are_rivals(detections):
        places["detections"], places["second"] = detections[:1], detections[1:]
    return {control: _files_in(paths, given) for control, paths in places.items() if paths}


def _by_content(folder: Path, encoding: str) -> Kinds:
    """What lies in the folder. A lone folder that is not one set of boxes is looked into."""
    things = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    kinds: Kinds = defaultdict(list)
    for path in things:
        kinds[contents_of(path, encoding=encoding)].append(path)
    if len(things) == 1 and things[0].is_dir() and not kinds.keys() & {"labels", "detections"}:
        inside = _by_content(things[0], encoding)
        return inside if {"labels", "detections"} <= inside.keys() else dict(kinds)
    return dict(kinds)


def _are_rivals(detections: list[Path]) -> bool:
    """Two whole sets. Two cameras' folders can have the very same file names, so those are not."""
    return all(path.is_file() and path.suffix.lower() in WHOLE_SETS for path in detections)


def _place_of_unknown(
    unknown: list[Path], places: dict[str, list[Path]], controls: Controls, aimed: str | None
) -> str:
    """Where a reader will use these files or say what is wrong, without replacing good ones."""
    given = [side for side in SIDES if places[side]]
    if given and not any(path.suffix.lower() in WHOLE_SETS for path in unknown):
        return given[0]  # an export's notes, and the empty files of pictures without boxes
    for control in [aimed, *SIDES] if aimed else SIDES:
        if not (places.get(control) or getattr(controls, control)):
            return control
    if given:
        return given[0]
    raise InputError(
        t(
            "{name}: this could not be read as labels, detections, pictures or a class list, so "
            "nothing was replaced. Choose it with its own button to learn why.",
            name=unknown[0].name,
        )
    )


def _files_in(things: list[Path], given: Chosen) -> list[Path]:
    wanted = set(things)
    return [path for path in given.paths if not wanted.isdisjoint((path, *path.parents))]
