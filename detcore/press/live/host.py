"""What a lab's `load` may ask of the world. It is implemented natively and in the browser."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from detcore.press.live.form import Form

Pixels = NDArray[np.uint8]  # (height, width, 3), RGB
Size = tuple[int, int]  # width, height
Controls = TypeVar("Controls", bound=Form, covariant=True)


def size_within(picture: Pixels, longest_side: int) -> Size:
    """The picture's size, shrunk if need be so that neither side is longer than `longest_side`.

    >>> size_within(np.zeros((3000, 4000, 3), np.uint8), 640)
    (640, 480)
    """
    height, width = picture.shape[:2]
    scale = min(1, longest_side / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


@dataclass(frozen=True)
class Progress:
    """Yielded by `load` to show how far it is. While one is on show, so is a Stop button."""

    text: str
    done: int = 0
    total: int = 0


@dataclass(frozen=True)
class Chosen:
    """The files that a reader gave to a `Files` control, read-only, as they lay in `folder`."""

    folder: Path
    paths: tuple[Path, ...] = ()

    @classmethod
    def under(cls, folder: Path) -> "Chosen":
        return cls(folder, tuple(sorted(path for path in folder.rglob("*") if path.is_file())))

    def name_of(self, path: Path) -> str:
        """The name as the reader knows it, such as `cam1/0001.jpg`."""
        return path.relative_to(self.folder).as_posix()


class Host(ABC, Generic[Controls]):
    """`controls` are the values when this load began, and `previous` is the last data that an
    earlier load yielded, or None. `changed` names the reloading controls that have changed since.
    """

    def __init__(
        self, controls: Controls, changed: frozenset[str] = frozenset(), previous: Any = None
    ) -> None:
        self.controls, self.changed, self.previous = controls, changed, previous

    @abstractmethod
    async def picture(self, name: str) -> Pixels:
        """A picture by its path below `docs/`, or one that the book's subject supplies by name."""

    @abstractmethod
    async def files(self, control: str) -> Chosen:
        """What the reader last gave to the `Files` control of that name."""

    @abstractmethod
    async def decode(self, path: Path) -> Pixels:
        """A picture file, upright. Raises InputError where it cannot be read.

        A browser shrinks a very large one, since a tab has little memory.
        """

    @abstractmethod
    def camera(self) -> AsyncIterator[Pixels]:
        """The newest frame, read-only, again and again. Raises InputError without a camera."""

    @abstractmethod
    async def show(self, picture: Pixels, *, exact: bool = False, size: Size | None = None) -> str:
        """An address for `<image href>`. The newest 256 stay valid; of camera frames, the newest.

        `size` squeezes the picture first, and `exact` stores it without loss.
        """

    @abstractmethod
    async def embed(self, picture: Pixels, *, size: Size | None = None) -> str:
        """A `data:` address for a file that the reader will pass on: pixels, and no metadata."""

    def clock(self) -> float:
        """Seconds since some fixed moment."""
        return time.perf_counter()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
