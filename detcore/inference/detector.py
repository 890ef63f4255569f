"""A card and its ONNX Runtime session: a picture goes in, and detections come out."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from detcore.detections import Candidates, Detections
from detcore.detectors import (
    Card,
    Regions,
    candidates_from,
    merge_tiles,
    phrase_scores,
    read_card,
    regions_from,
    select,
    tile_windows,
)
from detcore.detectors.cards import MisfitError, is_onnx
from detcore.inference.exports import implied_card, needs_card
from detcore.inference.fit import check_fit
from detcore.inference.phrases import finding, prompted
from detcore.inference.sessions import RUNTIME_ERRORS, input_tensor, open_session
from detcore.inference.weights import onnx_file
from detcore.pixels import Picture, as_pixels
from detcore.wording import t


class Detector:
    """Takes a picture of any size, and answers in that picture's pixels.

    A picture is a file's path, a PIL image, or (height, width, 3) RGB bytes.
    """

    def __init__(self, card: Card, *, threads: int | None = None) -> None:
        self.card = card
        path = onnx_file(card)
        self._session = open_session(path, threads)
        check_fit(card, path, self._session)
        self._input_name = self._session.get_inputs()[0].name
        self._output_names = card.output.names

    def outputs(self, picture: Picture, also: Sequence[str] = ()) -> dict[str, NDArray[Any]]:
        """The outputs that the card reads, by name, and `also` these others of the graph's."""
        known = [output.name for output in self._session.get_outputs()]
        if unknown := [name for name in also if name not in known]:
            expected = t("an output named {name!r}", name=unknown[0])
            raise MisfitError(self.card, "[output]", expected=expected, found=str(known))
        tensor = input_tensor(self.card.input, as_pixels(picture))
        names = list(dict.fromkeys([*self._output_names, *also]))
        try:
            results = self._session.run(names, {self._input_name: tensor})
        except RUNTIME_ERRORS as error:
            expected = t("a graph that runs on {shape}", shape=tensor.shape)
            raise MisfitError(self.card, "[input]", expected=expected, found=str(error)) from error
        return dict(zip(names, results, strict=True))

    def candidates(self, picture: Picture) -> Candidates:
        """Every guess, before any is removed."""
        pixels = as_pixels(picture)
        return candidates_from(self.card, self.outputs(pixels), pixels.shape[1], pixels.shape[0])

    def detect(
        self, picture: Picture, *, min_score: float | None = None, tiles: int = 1
    ) -> Detections:
        """The detections, best first. `tiles` > 1 also looks at that many parts a side."""
        pixels = as_pixels(picture)
        windows = tile_windows(pixels.shape[1], pixels.shape[0], tiles)
        found = []
        for x1, y1, x2, y2 in windows:
            candidates = self.candidates(pixels[y1:y2, x1:x2])
            found.append(select(self.card, candidates, x2 - x1, y2 - y1, min_score=min_score))
        return merge_tiles(self.card, windows, found)


class PhraseDetector(Detector):
    """A detector whose classes are phrases. `regions` works even for a card that has none."""

    def __init__(self, card: Card, *, threads: int | None = None) -> None:
        from detcore.inference.phrase_encoder import PhraseEncoder  # only this needs a tokenizer

        texts = [prompted(card, phrase) for phrase in card.classes]
        # The encoder's memory is free again before the picture's graph is loaded.
        self.phrase_embeddings = PhraseEncoder(card, threads=threads).embed(texts)
        super().__init__(card, threads=threads)
        self._output_names = ["boxes", "embeddings", "shifts", "scales"]

    def regions(self, picture: Picture) -> Regions:
        """All that the model sees in a picture. No phrase has a part in it."""
        pixels = as_pixels(picture)
        return regions_from(self.outputs(pixels), pixels.shape[1], pixels.shape[0])

    def candidates(self, picture: Picture) -> Candidates:
        phrases = finding(self.card, ()).classes  # which says what to do if there are none
        regions = self.regions(picture)
        scores = phrase_scores(regions, self.phrase_embeddings)
        return Candidates(regions.boxes, scores, phrases)


def card_for(model: str | Path) -> Card:
    """The card with this name or path, or the one that an Ultralytics export implies."""
    path = Path(model)
    if not (is_onnx(path) and path.is_file()):
        return read_card(model)
    session = open_session(path)
    if card := implied_card(path, session):
        return card
    raise needs_card(path, session)


def load_detector(
    model: str | Path | Card, *, find: str | Sequence[str] = (), threads: int | None = None
) -> Detector:
    """The detector for a name, a card, a card's path, or an ONNX file that Ultralytics exported.

    `find` has the phrases that `owl-vit` looks for. It uses every core unless told `threads`.
    """
    card = finding(model if isinstance(model, Card) else card_for(model), find)
    return (PhraseDetector if card.prompt else Detector)(card, threads=threads)
