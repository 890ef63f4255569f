"""The host outside a browser: for a lab's first view, and for testing labs."""

import base64
import io
import json
import os
from collections.abc import AsyncIterator, Iterable, Mapping
from pathlib import Path

from detcore.picture_files import docs_picture
from detcore.press.live.host import Chosen, Controls, Host, Pixels, Size

# JSON that names the file of each picture that the book's subject supplies.
PICTURES_VARIABLE = "DETCORE_PICTURES"


class NativeHost(Host[Controls]):
    """`files` gives each `Files` control a folder, and `frames` is what the camera sees.

    Pillow is imported on use, as most first views do not need it.
    """

    def __init__(
        self,
        controls: Controls,
        *,
        files: Mapping[str, Path] | None = None,
        frames: Iterable[Pixels] = (),
    ) -> None:
        super().__init__(controls, frozenset(vars(controls)))
        self._folders, self._frames = files or {}, frames

    async def picture(self, name: str) -> Pixels:
        supplied = json.loads(os.environ.get(PICTURES_VARIABLE, "{}"))
        return await self.decode(Path(supplied[name]) if name in supplied else docs_picture(name))

    async def files(self, control: str) -> Chosen:
        if (folder := self._folders.get(control)) is None:
            return Chosen(Path(control))
        return Chosen.under(folder)

    async def decode(self, path: Path) -> Pixels:
        from detcore.pixels import read_picture

        return read_picture(path)

    async def camera(self) -> AsyncIterator[Pixels]:
        for frame in self._frames:
            yield frame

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
