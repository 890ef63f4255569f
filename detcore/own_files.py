"""Writing a user's files: whole or not at all, and never over one that is not ours."""

import os
import shutil
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from detcore.figures.terminal import plain
from detcore.wording import InputError, t

Recogniser = Callable[[BinaryIO], bool]
"""Whether an open file is an earlier output of the same kind, with no sign of a change."""


def check_replaceable(path: Path, is_ours: Recogniser) -> None:
    """Refuse a path unless it is free, or holds a file that `is_ours` recognises."""
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir() or (path.exists() and not path.is_file()):
        problem = t("a file cannot be written here. Give a file name in a folder that exists.")
    elif not all(os.access(place, os.W_OK) for place in (target.parent, target) if place.exists()):
        problem = t("you do not have permission to write here. Choose another place.")
    elif target.exists() and not _recognised(target, is_ours):
        problem = t(
            "this file was left as it is, because it is not an earlier output of this kind, or "
            "has been changed since. Choose another name, or delete the file first."
        )
    else:
        return
    raise InputError(f"{plain(str(path))}: {problem}")


def replace_file(path: Path, content: bytes, is_ours: Recogniser) -> None:
    """Write `path` if `check_replaceable` allows it."""
    check_replaceable(path, is_ours)
    write_whole(path, content)


def write_whole(path: Path, content: bytes) -> None:
    """On any failure the earlier file stays."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".detcore-{uuid.uuid4().hex}")
    try:
        create_file(draft, content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # not the draft's name
    finally:
        draft.unlink(missing_ok=True)


def create_file(path: Path, content: bytes) -> None:
    """Write a new file, and leave no part of it on failure. A taken name is `FileExistsError`."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise


def _recognised(path: Path, is_ours: Recogniser) -> bool:
    with path.open("rb") as file:
        return is_ours(file)
