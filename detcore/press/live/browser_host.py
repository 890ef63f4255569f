"""The host as the browser gives it. Its other half is `press/shell/python/worker/host.ts`."""

import importlib
import random
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

import numpy as np

from detcore.picture_files import docs_picture, is_picture, picture_size
from detcore.press.live.host import Chosen, Controls, Host, Pixels, Size
from detcore.wording import InputError, t

# A tab holds a picture several times over on its way to the model, and a phone's has little room.
FULL_SIZE_MEGAPIXELS = 52
MOST_MEGAPIXELS = 250  # even to shrink a picture, the browser first unpacks all of it
CHOSEN_FILES = Path("/chosen")


class BrowserHost(Host[Controls]):
    def __init__(
        self, lab: str, controls: Controls, changed: frozenset[str], previous: object
    ) -> None:
        super().__init__(controls, changed, previous)
        self._lab = lab
        self._frame: Pixels | None = None
        self._frame_address = ""
        # These exist only in the worker, while this module is also read natively.
        self._browser: Any = importlib.import_module("handbook_host")
        self._to_js: Callable[[object], Any] = importlib.import_module("pyodide.ffi").to_js

    async def picture(self, name: str) -> Pixels:
        if is_picture(name):
            return await self.decode(docs_picture(name))
        return _pixels(await self._browser.picture(name))

    async def files(self, control: str) -> Chosen:
        place = CHOSEN_FILES / self._lab / control
        await self._browser.mountFiles(self._lab, control, str(place))
        return Chosen.under(place / "files")

    async def decode(self, path: Path) -> Pixels:
        try:
            _check_size(path, *picture_size(path) or (0, 0))  # before any memory is spent
        except OSError as error:
            raise _unreadable(path) from error
        decoded = await self._browser.decode(str(path), FULL_SIZE_MEGAPIXELS * 1_000_000)
        if decoded is None:
            raise _unreadable(path)
        return _pixels(decoded)

    async def camera(self) -> AsyncIterator[Pixels]:
        if refusal := await self._browser.openCamera(self._lab):
            raise InputError(refusal)
        address, coming = self._ask_for_frame()
        while (frame := await coming) is not None:
            self._frame, self._frame_address = _pixels(frame), address
            self._frame.flags.writeable = False  # so it stays equal to the page's copy
            address, coming = self._ask_for_frame()  # the page fetches it while the lab works
            yield self._frame
        raise InputError(
            t("The camera stopped. Check that it is still connected, then turn it on again.")
        )

    async def show(self, picture: Pixels, *, exact: bool = False, size: Size | None = None) -> str:
        if picture is self._frame:
            return self._frame_address  # the page draws its own copy, at the size that a view gives
        width, height = size or picture.shape[1::-1]
        return str(await self._browser.show(self._lab, self._rgb(picture), exact, width, height))

    async def embed(self, picture: Pixels, *, size: Size | None = None) -> str:
        width, height = size or picture.shape[1::-1]
        return str(await self._browser.embed(self._rgb(picture), width, height))

    def close(self) -> None:
        """However a load ends, the camera's light goes out."""
        self._browser.closeCamera(self._lab)

    def _ask_for_frame(self) -> tuple[str, Any]:
        address = f"data:,camera-{random.getrandbits(64):x}"
        return address, self._browser.cameraFrame(self._lab, address)

    def _rgb(self, picture: Pixels) -> Any:
        if picture.dtype != np.uint8 or picture.shape[2:] != (3,):
            raise TypeError(f"A picture is (H, W, 3) uint8, not {picture.shape} {picture.dtype}")
        height, width = picture.shape[:2]
        return self._to_js({"width": width, "height": height, "data": picture.ravel().data})


def array_from(data: Any, dtype: str, *shape: int) -> Any:
    array = np.empty(shape, dtype)
    data.assign_to(array.ravel())
    return array


def _pixels(rgb: Any) -> Pixels:
    pixels: Pixels = array_from(rgb.data, "uint8", rgb.height, rgb.width, 3)
    rgb.data.buffer.transfer(0)  # frees the browser's copy now
    return pixels


def _check_size(path: Path, width: int, height: int) -> None:
    if width * height > MOST_MEGAPIXELS * 1_000_000:
        raise InputError(
            t(
                "{path}: it has more than {most_megapixels} megapixels. Shrink it or cut it up.",
                path=path,
                most_megapixels=MOST_MEGAPIXELS,
            )
        )


def _unreadable(path: Path) -> InputError:
    return InputError(
        t(
            "{path}: it is damaged, or not a picture that this browser can read. Save it as JPEG "
            "or PNG.",
            path=path,
        )
    )
