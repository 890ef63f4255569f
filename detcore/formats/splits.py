"""Which part of a set a file belongs to: train, val or test."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from detcore.formats.files import examples, quoted, refusal
from detcore.formats.table import BoxTable
from detcore.wording import InputError, later, t

SPLITS = ("val", "valid", "validation", "test", "train")
# The whole name, with COCO's year at most: `train_station` and `test2` may be cameras.
_SPLIT_FOLDER = re.compile(rf"({'|'.join(SPLITS)})(?:\d{{4}})?")


def spellings(split: str) -> tuple[str, ...]:
    """
    >>> spellings("Valid")
    ('valid', 'val', 'validation')
    """
    split = split.lower()
    return tuple(dict.fromkeys([split, *(SPLITS[:3] if split in SPLITS[:3] else ())]))


def split_folders(names: Iterable[str]) -> list[str]:
    """The splits that have a folder in these relative paths."""
    folders = {name.rpartition("/")[0] for name in names}
    found = set().union(*map(_folder_names, folders))
    return [split for split in SPLITS if split in found]


def in_split_folder(names: Sequence[str], split: str) -> list[str]:
    """The relative paths in that split's folder. Beside the usual splits, any name may be one."""
    folders = {name.rpartition("/")[0] for name in names} if split_folders(names) else set()
    chosen = {one for one in folders if _folder_names(one).intersection(spellings(split))}
    return [name for name in names if name.rpartition("/")[0] in chosen]


def is_named_for(name: str, split: str) -> bool:
    """Whether a file that holds many pictures' boxes has the split in its relative path.

    >>> is_named_for("valid/_annotations.json", "val"), is_named_for("val2017.json", "val")
    (True, True)
    >>> is_named_for("train_station/boxes.csv", "train")
    False
    """
    return not path_words(name).isdisjoint(spellings(split))


def path_words(name: str) -> set[str]:
    """The names of a file's folders, and the words in its own."""
    folder, _, file = name.lower().rpartition("/")
    return {*_folder_names(folder), *re.findall(r"[a-z]+", file), *re.findall(r"[a-z0-9]+", file)}


def check_split(table: BoxTable, wanted: str | None) -> None:
    """Say which split was read, and refuse one that chose nothing."""
    if wanted and not table.split:
        # The path that was given may lead into the split already.
        tail = "/".join(table.path.absolute().parts[-3:]) + "/" * table.path.is_dir()
        if table.splits or not is_named_for(tail, wanted):
            raise no_such_split(table.path, wanted, table.splits)
    if split := table.split or wanted:
        table.notes.append(later("The split {split} was read.", split=quoted(split)))
    elif len(table.splits) > 1:
        table.notes.append(
            later(
                "Warning: the splits {splits} were read together. To read only one, use --split.",
                splits=examples(table.splits),
            )
        )


class NoSuchSplitError(InputError):
    """The labels do not have the split that was asked for."""


def no_such_split(path: Path, split: str, offered: Sequence[str]) -> NoSuchSplitError:
    if offered:
        problem = t(
            "there is no split called {split}. Choose from {offered}.",
            split=quoted(split),
            offered=examples(offered),
        )
    else:
        problem = t(
            "this has no splits, so {split} cannot be chosen. Leave out --split, or give the "
            "folder or data.yaml that holds the splits.",
            split=quoted(split),
        )
    return NoSuchSplitError(*refusal(path, problem).args)


def _folder_names(folder: str) -> set[str]:
    """Each folder in a path; `val2017` stands for `val` as well."""
    parts = folder.lower().split("/")
    return {*parts, *(match[1] for match in map(_SPLIT_FOLDER.fullmatch, parts) if match)}
