"""The book's pictures, their answer keys, and what the detectors said about each."""

import sys
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from detcore.book import models_book
from detcore.boxes import Floats
from detcore.detections import AnswerKey, Candidates, Detections
from detcore.detectors import Card, candidates_from, card_names, read_card, select
from detcore.picture_files import docs_picture, is_picture
from detcore.samples import packing, shelf, stamps
from detcore.samples.catalogue import PictureEntry
from detcore.wording import t

_OWN_MODELS = ("photo", "street")


@dataclass(frozen=True)
class Picture:
    """What a figure needs to show a picture."""

    name: str
    width: int
    height: int
    url: str
    description: str
    credit: str
    models: tuple[str, ...]
    """The detectors whose output is recorded. The first is the default."""
    is_scene: bool
    """Scenes are drawn. The rest are photographs."""


def card(name: str) -> Card:
    """The card of one of the book's detectors."""
    path = models_book().models / f"{name}.toml"
    return shelf.read_once(read_card, path) if path.is_file() else read_card(name)


def own_models() -> list[str]:
    """The detectors whose output for an author's own picture the build gives to the browser."""
    return [name for name in card_names() if card(name).is_ssd]


def picture_names() -> list[str]:
    return list(shelf.catalogue().pictures)


def picture(name: str) -> Picture:
    """A picture's size, address and words, without its pixels.

    Here and below, `name` may be the path of an author's own picture below `docs/`.

    >>> picture("astronaut").width
    512
    """
    if is_picture(name):
        from detcore.figures.pictures import own_picture

        own = own_picture(name)
        size = int(own.width), int(own.height)
        return Picture(name, *size, own.url, own.description, "", _OWN_MODELS, is_scene=False)
    entry = _entry(name)
    width, height = shelf.recording(name, "picture")["size"].tolist()
    return Picture(
        name,
        width,
        height,
        f"@site/assets/pictures/{name}.webp",
        str(entry.description),
        str(entry.credit) or t("Drawn by detcore scenes"),
        entry.models,
        is_scene=entry.seed is not None,
    )


def outputs(name: str, model: str | None = None) -> dict[str, Floats]:
    """The graph's raw outputs for a picture: for an SSD, `encodings` and `logits`."""
    used = _card_for(name, model)
    model = model or picture(name).models[0]
    arrays = _own_recording(name, model) if is_picture(name) else shelf.recording(name, model)
    if used.is_large:
        stamps.check(packing.file_name(name, model), arrays, used, _entry(name))
    return packing.unpack_outputs(used, arrays)


def encodings(name: str, model: str | None = None) -> Floats:
    """The offsets (ty, tx, th, tw) that the detector gave each anchor: (1917, 4)."""
    return outputs(name, model)[_card_for(name, model).output.boxes]


def candidates(name: str, model: str | None = None) -> Candidates:
    """All of the detector's guesses for a picture, in pixels, with a score for every class.

    >>> len(candidates("astronaut"))
    1917
    """
    shown = picture(name)
    return candidates_from(_card_for(name, model), outputs(name, model), shown.width, shown.height)


def detections(name: str, model: str | None = None, min_score: float | None = None) -> Detections:
    """What is left of the candidates after the card's own selection, as in `detcore detect`."""
    shown, guesses = picture(name), candidates(name, model)
    return select(_card_for(name, model), guesses, shown.width, shown.height, min_score=min_score)


def answer_key(name: str) -> AnswerKey:
    """The objects in a scene, or a photograph's published labels, where it has any."""
    entries = shelf.catalogue().pictures.items()
    keyed = [name for name, entry in entries if entry.seed is not None or entry.labels]
    shelf.check_listed(name, keyed, t("answer key"))
    return packing.unpack_keys(shelf.recording(name, "picture"))


def thumbnail(name: str) -> NDArray[np.uint8]:
    """The pixels of a small copy, (height, width, 3), for a picture that has one recorded."""
    entries = shelf.catalogue().pictures.items()
    shelf.check_listed(name, [name for name, entry in entries if entry.thumbnail], t("thumbnail"))
    return shelf.recording(name, "picture")["thumbnail"].copy()


def _entry(name: str) -> PictureEntry:
    pictures = shelf.catalogue().pictures
    shelf.check_listed(name, pictures, t("picture"))
    return pictures[name]


def _own_recording(name: str, model: str) -> packing.Arrays:
    """The build runs the detector, and the browser is given what it said."""
    if sys.platform == "emscripten":
        return shelf.recording(name, model)
    from detcore.inference.recording.own_pictures import record_own

    return packing.load(record_own(docs_picture(name), card(model)))


def _card_for(name: str, model: str | None) -> Card:
    if is_picture(name):
        shelf.check_listed(
            model or _OWN_MODELS[0], own_models(), t("detector for {name}", name=name)
        )
        return card(model or _OWN_MODELS[0])
    models = _entry(name).models
    chosen = model or next(iter(models), "")
    shelf.check_listed(chosen, models, t("detector for {name}", name=name))
    return card(chosen)
