"""Finding the pictures among some files and folders, and giving each a name and a camera."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from detcore.picture_files import SAVE_THE_FRAMES, is_drawing, is_picture, is_video
from detcore.wording import InputError, t

# Release 0.1 marked the folder, and its drawings are still on users' disks.
_DRAWINGS_FOLDER_MARK = ".detcore-drawings"


@dataclass(frozen=True, slots=True)
class Source:
    """One picture file. No two share a `name`."""

    path: str
    name: str
    camera: str


@dataclass
class Inventory:
    """The pictures, each camera's together. A camera may have none."""

    sources: list[Source] = field(default_factory=list)
    cameras: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """What the folders hold besides: hidden files, and others that are no picture."""
    videos: list[str] = field(default_factory=list)
    drawings: list[str] = field(default_factory=list)
    """The copies that `--draw` saved. Counting them would count their objects twice."""


def find_pictures(paths: Sequence[Path]) -> Inventory:
    """Every picture in `paths` and their subfolders, once, however many ways lead to it.

    A name is relative to the folder given. Where that would give two pictures one name, all are
    named from the folder that holds every path. A picture's camera is the folder that it lies in.
    """
    for path in paths:
        if not path.exists():
            raise InputError(
                t("{path}: there is no such file or folder. Check the path.", path=path)
            )
    inventory, seen = Inventory(), set[str]()
    folders: dict[str, list[tuple[str, str]]] = {}
    bases = [os.path.abspath(path if path.is_dir() else path.parent) for path in paths]  # noqa: PTH100
    for path, base in zip(paths, bases, strict=True):
        if is_drawing(path):
            inventory.drawings.append(str(path))
            continue
        walk = _walk(Path(base), seen, inventory) if path.is_dir() else [(base, [path.name])]
        for folder, names in walk:
            files = (str(Path(folder, name)) for name in names)
            fresh = [(file, _relative(file, base)) for file in files if _is_new(file, seen)]
            if fresh or not names:
                folders.setdefault(folder, []).extend(fresh)

    found = [picture for pictures in folders.values() for picture in pictures]
    if all(is_video(Path(file)) for file, _ in found):
        raise _no_pictures(
            paths, [file for file, _ in found] + inventory.videos, inventory.drawings
        )
    names = [name for _, name in found]
    root, names_clash = _common_folder(bases), len(set(names)) < len(names)
    inventory.cameras = _camera_names(list(folders), root)
    for camera, pictures in zip(inventory.cameras, folders.values(), strict=True):
        for file, name in pictures:
            unique_name = _relative(file, root) if names_clash else name
            inventory.sources.append(Source(file, unique_name, camera))
    return inventory


def _no_pictures(paths: Sequence[Path], videos: list[str], drawings: list[str]) -> InputError:
    given = ", ".join(map(str, paths))
    if videos:
        problem = t("it is a video, not a picture. {mend}", mend=SAVE_THE_FRAMES)
        name = "".join(letter if letter.isprintable() else "\ufffd" for letter in videos[0])
        return InputError(f"{name}: {problem}")
    if drawings:
        return InputError(
            t(
                "{given}: the only pictures here are copies from --draw, which are never counted. "
                "Give the original pictures.",
                given=given,
            )
        )
    return InputError(
        t(
            "{given}: there are no picture files here. Give JPEG, PNG or WebP files, say.",
            given=given,
        )
    )


def _walk(folder: Path, seen: set[str], inventory: Inventory) -> Iterator[tuple[str, list[str]]]:
    """Each camera, with its pictures' names. A folder of only folders or drawings is none."""
    if not _is_new(str(folder), seen):
        return
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        yield str(folder), ["*"]  # stands for its unknown pictures, and is reported as unreadable
        return
    pictures, subfolders, holds_drawings = [], [], False
    for entry in entries:
        # os.path answers False where pathlib would raise for want of permission.
        if entry.name.startswith("."):
            inventory.passed_over.append(str(entry))
        elif os.path.exists(entry / _DRAWINGS_FOLDER_MARK) or is_drawing(entry):  # noqa: PTH110
            inventory.drawings.append(str(entry))
            holds_drawings = True
        elif os.path.isdir(entry):  # noqa: PTH112
            subfolders.append(entry)
        elif is_picture(entry.name):
            pictures.append(entry.name)
        else:
            (inventory.videos if is_video(entry) else inventory.passed_over).append(str(entry))
    if pictures or not (subfolders or holds_drawings):
        yield str(folder), pictures
    for subfolder in subfolders:
        yield from _walk(subfolder, seen, inventory)


def _is_new(path: str, seen: set[str]) -> bool:
    real = os.path.normcase(os.path.realpath(path))
    if real in seen:
        return False
    seen.add(real)
    return True


def _common_folder(folders: Sequence[str]) -> str | None:
    on_one_drive = len({Path(folder).anchor.lower() for folder in folders}) == 1
    return os.path.commonpath(folders) if on_one_drive else None


def _relative(path: str, root: str | None) -> str:
    return (Path(path).relative_to(root) if root else Path(path)).as_posix()


def _camera_names(folders: Sequence[str], root: str | None) -> list[str]:
    names = [_relative(folder, root) for folder in folders]
    own_name = Path(root or "").name
    return [own_name if name == "." and own_name not in (*names, "") else name for name in names]
