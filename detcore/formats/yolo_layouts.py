"""Where YOLO sets keep their label files and pictures: Ultralytics, Darknet, or a plain folder."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from detcore.formats.class_lists import YAML_SUFFIXES, class_list_in, data_yaml_in, read_yaml
from detcore.formats.files import ending_in, files_under, quoted, read_text, refusal
from detcore.formats.names import without_extension, without_layout_folders
from detcore.formats.pictures import files_named, pictures_under, swap_folder
from detcore.formats.side_files import label_files
from detcore.formats.splits import SPLITS, in_split_folder, no_such_split, spellings, split_folders
from detcore.formats.table import Request
from detcore.picture_files import PICTURE_SUFFIXES, is_drawing
from detcore.wording import t


@dataclass
class YoloSet:
    """Each picture's label file and picture file, by name. Either may be missing."""

    labels: dict[str, Path] = field(default_factory=dict)
    pictures: dict[str, Path] = field(default_factory=dict)
    listed: list[str] = field(default_factory=list)
    """Pictures that a list names, whether or not any file of theirs is here."""
    class_list: Path | None = None
    split: str | None = None
    splits: list[str] = field(default_factory=list)
    has_key_points: bool = False
    drawings: int = 0
    unread: list[str] = field(default_factory=list)
    """Text files that turned out to hold no boxes."""

    @property
    def names(self) -> list[str]:
        return sorted({*self.labels, *self.pictures, *self.listed})


def description_in(folder: Path, encoding: str) -> Path | None:
    """The `data.yaml` or Darknet `.data` file that describes this folder's set."""
    return data_yaml_in(folder, encoding) or min(folder.glob("[!.]*.data"), default=None)


def find_yolo_set(path: Path, request: Request) -> YoloSet:
    if path.suffix.lower() == ".txt" and path.is_file():
        found = YoloSet({path.stem: path}, class_list=_class_list_near(path.parent, request))
    elif path.is_file():
        found = _described_set(path, request)
    else:
        description = None if request.detections else description_in(path, request.encoding)
        found = _described_set(description, request) if description else _folder_set(path, request)
    if request.images is not None:
        _take_pictures_from(request.images, found)
    for name in found.pictures.keys() - found.labels.keys() - set(found.listed):
        if is_drawing(found.pictures[name]):
            del found.pictures[name]
            found.drawings += 1
    if found.class_list and found.class_list.suffix.lower() in YAML_SUFFIXES:
        stated = "kpt_shape" in read_yaml(found.class_list, request.encoding)
        found.has_key_points = stated and not request.detections
    return found


def _folder_set(folder: Path, request: Request) -> YoloSet:
    found = YoloSet(class_list=_class_list_near(folder, request))
    _add_folder(found, folder.absolute(), "", with_pictures=not request.detections)
    found.splits = split_folders(found.labels)
    if request.split and (names := in_split_folder(found.names, request.split)):
        found.split = request.split
        found.labels = {name: found.labels[name] for name in names if name in found.labels}
        found.pictures = {name: found.pictures[name] for name in names if name in found.pictures}
    return found


def _add_folder(found: YoloSet, folder: Path, prefix: str, with_pictures: bool) -> None:
    """`folder` holds labels, pictures or both; its Ultralytics twin may hold the other."""
    twins = [folder]
    for old, new in (("labels", "images"), ("images", "labels")):
        if old in folder.parts[-3:] and with_pictures:
            twins.append(swap_folder(folder, old, new))
    for twin in filter(Path.is_dir, twins):
        names = files_under(twin)
        for name in label_files(twin, names):
            _add_once(found.labels, prefix + without_layout_folders(name[:-4]), twin / name)
        for name in ending_in(names, *PICTURE_SUFFIXES) if with_pictures else ():
            key = prefix + without_layout_folders(without_extension(name))
            _add_once(found.pictures, key, twin / name)


def _add_once(files: dict[str, Path], name: str, path: Path) -> None:
    if files.setdefault(name, path) != path:
        raise refusal(
            path,
            t(
                "this and {files} both stand for the picture {name}. Rename one, or give only the "
                "folder that you mean.",
                files=quoted(files[name]),
                name=quoted(name),
            ),
        )


def _class_list_near(folder: Path, request: Request) -> Path | None:
    """In the folder, or just above it: as far up as `set/labels/val` and `set/valid/labels`."""
    if request.names is not None:
        return None
    folder = folder.absolute()
    homes = [folder, *folder.parents][: 3 if "labels" in folder.parts[-2:] else 2]
    return next(filter(None, (class_list_in(home, request.encoding) for home in homes)), None)


def _described_set(path: Path, request: Request) -> YoloSet:
    home = path.absolute().parent
    if path.suffix.lower() in YAML_SUFFIXES:
        settings, class_list = read_yaml(path, request.encoding), path
    else:
        lines = (line.partition("=") for line in read_text(path, request.encoding).splitlines())
        settings = {key.strip(): value.strip() for key, _, value in lines}
        class_list = _resolve(settings.get("names", ""), [home]) or path
    written = settings.get("path")
    root = _resolve(written, [home]) if isinstance(written, str) else None
    homes = [root, home] if root else [home]
    splits = {name.lower(): value for name, value in settings.items() if isinstance(name, str)}
    offered = [name for name in SPLITS if splits.get(name)]
    split = next(filter(splits.get, spellings(request.split) if request.split else offered), None)
    if split is None:
        if request.split and offered:
            raise no_such_split(path, request.split, offered)
        return _folder_set(home, request)
    value = splits[split]
    entries = value if isinstance(value, list) else [value]
    places = [_split_place(path, split, entry, homes) for entry in entries]
    names_file = class_list if class_list.suffix != ".data" else None
    found = YoloSet(class_list=names_file or _class_list_near(home, request), split=split)
    shared = Path(os.path.commonpath(places))
    for place in places:
        if place.is_file():
            _add_listed(found, place, [place.parent, *homes], request.encoding)
        else:
            prefix = "".join(f"{part}/" for part in place.relative_to(shared).parts)
            _add_folder(found, place, without_layout_folders(prefix), with_pictures=True)
    return found


def _split_place(path: Path, split: str, entry: object, homes: list[Path]) -> Path:
    if isinstance(entry, str) and (place := _resolve(entry, homes)):
        return place
    raise refusal(
        path,
        t(
            "the files of the split {split} are not where it says. Mend that path, choose another "
            "split with --split, or give the folder of labels itself.",
            split=quoted(split),
        ),
    )


def _resolve(written: str, homes: list[Path]) -> Path | None:
    """What a written path means here. Exports write `../valid`, `data/…` or another machine's
    folders, so leading folders are dropped until the rest, or its `labels` twin, exists."""
    parts = Path(written.replace("\\", "/")).parts
    # A sibling of the set must not be taken for a folder that the set itself holds.
    inside = [part for part in parts if part != ".."]
    tails = [inside, parts] + [inside[start:] for start in range(1, len(inside))]
    for tail in filter(None, tails):
        for home in homes:
            place = Path(os.path.normpath(home.joinpath(*tail)))
            if place.exists() or (
                "images" in tail and swap_folder(place, "images", "labels").exists()
            ):
                return place
    return None


def _add_listed(found: YoloSet, listing: Path, homes: list[Path], encoding: str) -> None:
    """A text file with one picture's path on each line."""
    lines = [line.strip().replace("\\", "/") for line in read_text(listing, encoding).splitlines()]
    entries = [line.rpartition("/") for line in lines if line]
    folders = {
        folder: _resolve(folder, homes) or listing.parent for folder in {e[0] for e in entries}
    }
    shared = os.path.commonpath(list(folders.values()) or [listing.parent])
    for written, _, file_name in entries:
        picture = folders[written] / file_name
        name = without_layout_folders(without_extension(picture.relative_to(shared).as_posix()))
        found.listed.append(name)
        if picture.is_file():
            _add_once(found.pictures, name, picture)
        beside = picture.with_name(f"{without_extension(file_name)}.txt")
        for label in (swap_folder(beside, "images", "labels"), beside):
            if label.is_file():
                _add_once(found.labels, name, label)
                break


def _take_pictures_from(folder: Path, found: YoloSet) -> None:
    """Pictures that sit beside labelled ones and have no label file are empty pictures."""
    files = pictures_under(folder)
    paired = files_named(found.names, files)
    found.pictures |= paired
    if found.listed:
        return
    used = set(paired.values())
    folder_names = {path.parent: name.rpartition("/")[0] for name, path in paired.items()}
    for path in files.values():
        if path not in used and path.parent in folder_names:
            found.pictures.setdefault(f"{folder_names[path.parent]}/{path.stem}".lstrip("/"), path)
