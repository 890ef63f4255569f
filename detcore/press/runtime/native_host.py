"""The host outside a browser: for a lab's first view, and for testing labs."""

import base64
import io
from collections.abc import AsyncIterator, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from detcore.book import Book
from detcore.press.live.host import Chosen, Controls, Host, Pixels, RawOutputs, Size

if TYPE_CHECKING:
    from detcore.inference import Detector


class NativeHost(Host[Controls]):
    """`files` gives each `Files` control a folder, and `frames` is what the camera sees.

    `pictures` has each picture's file; without it they are prepared on first use, which can take
    minutes. ONNX Runtime and Pillow are imported on use, as most first views need neither.
    """

    def __init__(
        self,
        book: Book,
        controls: Controls,
        *,
        files: Mapping[str, Path] | None = None,
        frames: Iterable[Pixels] = (),
        pictures: Mapping[str, Path] | None = None,
    ) -> None:
        super().__init__(controls, frozenset(vars(controls)))
        self._book, self._folders, self._frames = book, files or {}, frames
        self._pictures = pictures

    async def picture(self, name: str) -> Pixels:
        if self._pictures is None:
            from detcore.inference import prepare

            self._pictures = prepare(self._book).pictures
        return await self.decode(self._pictures[name])

    async def files(self, control: str) -> Chosen:
        if (folder := self._folders.get(control)) is None:
            return Chosen(Path(control))
        return Chosen.under(folder)

    async def decode(self, path: Path) -> Pixels:
        from detcore.inference import read_picture

        return read_picture(path)

    async def camera(self) -> AsyncIterator[Pixels]:
        for frame in self._frames:
            yield frame

    async def run_model(self, model: str, picture: Pixels) -> RawOutputs:
        return _detector(self._book.models / f"{model}.toml").outputs(picture)

    async def show(self, picture: Pixels, *, exact: bool = False, size: Size | None = None) -> str:
        from PIL import Image

        image, file = Image.fromarray(picture), io.BytesIO()
        image.resize(size or image.size, Image.Resampling.BILINEAR).save(
            file, "WEBP", lossless=exact
        )
        return f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode('ascii')}"

    async def embed(self, picture: Pixels, *, size: Size | None = None) -> str:
        return await self.show(picture, size=size)

    async def sleep(self, seconds: float) -> None:
        """Nobody is watching, so there is nothing to wait for."""


@cache
def _detector(card: Path) -> "Detector":
    from detcore.inference import load_detector

    return load_detector(card)
