"""Picture files, as people have them, read as upright RGB bytes."""

import warnings
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from detcore.picture_files import SAVE_THE_FRAMES, is_video
from detcore.wording import InputError, t

Pixels = NDArray[np.uint8]
Picture = Pixels | Image.Image | str | PathLike[str]

MOST_PIXELS = 100_000_000
# Not all that Pillow knows: it would hand an EPS file, whatever its name, to Ghostscript.
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "PPM", "JPEG2000")

# Pillow starts to warn at 89 megapixels, and we have a limit of our own.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


class UnreadableError(InputError):
    """A file that gave no picture. `reason` is the message without the path."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path}: {reason}")
        self.reason = reason


def as_pixels(picture: Picture) -> Pixels:
    """A file's path or a PIL image, as `read_picture` reads a file. An array is only checked."""
    if isinstance(picture, str | PathLike):
        return read_picture(Path(picture))
    if isinstance(picture, Image.Image):
        picture = np.asarray(_as_rgb(ImageOps.exif_transpose(picture)))
    if not isinstance(picture, np.ndarray):
        found = type(picture).__name__
    elif picture.dtype != np.uint8 or picture.shape[2:] != (3,) or picture.size == 0:
        found = f"{picture.shape} {picture.dtype}"
    else:
        return picture
    raise InputError(
        t(
            "A picture is a path, a PIL image or a (height, width, 3) uint8 array, not {found}.",
            found=found,
        )
    )


def read_picture(path: str | Path) -> Pixels:
    """The picture as a viewer shows it: (height, width, 3), turned as its EXIF data asks.

    Transparent parts are white. Of an animation or a many-page file, the first picture is read.
    """
    path = Path(path)
    try:
        with Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            return np.asarray(_as_rgb(image))
    except Image.DecompressionBombError as error:
        limit = MOST_PIXELS // 1_000_000
        reason = t("it has more than {limit} megapixels. Shrink it or cut it up.", limit=limit)
        raise UnreadableError(path, reason) from error
    except UnidentifiedImageError as error:
        if is_video(path):
            reason = t("it is a video, not a picture. {mend}", mend=SAVE_THE_FRAMES)
        else:
            reason = t(
                "it is damaged, or not a kind of picture that can be read. Save it as JPEG or PNG."
            )
        raise UnreadableError(path, reason) from error
    except Exception as error:  # on a damaged file, Pillow's decoders raise errors of many kinds
        cause = getattr(error, "strerror", None) or error
        reason = t("{cause}. Check the file, or copy it again.", cause=cause)
        raise UnreadableError(path, reason) from error


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        image = _as_eight_bit(image)
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def _as_eight_bit(image: Image.Image) -> Image.Image:
    """Pillow would cut deep greys off at 255, which leaves a white picture.

    Cameras put 10, 12 or 14 bits in a 16-bit file, so white is the smallest depth that fits.
    """
    levels = np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0)
    brightest = float(levels.max())
    is_fraction = image.mode == "F" and brightest <= 1
    white = 1 if is_fraction else 2 ** max(int(brightest).bit_length(), 8) - 1
    return Image.fromarray((levels * (255 / white)).round().clip(0, 255).astype(np.uint8))
