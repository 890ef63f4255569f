"""A recording that a plain build cannot run again remembers what made it."""

from functools import partial

import msgspec

from detcore.detectors.cards import Card, Input, Output, Selection, Weights
from detcore.samples.catalogue import CATALOGUE, CocoSurveyEntry, PictureEntry
from detcore.samples.packing import Arrays
from detcore.wording import InputError, t

STAMP = "made_with"

Subject = CocoSurveyEntry | PictureEntry | tuple[str, ...]  # a survey, a picture, or phrases


class _Stamp(msgspec.Struct):
    weights: Weights
    classes: tuple[str, ...]
    prompt: str | None
    input: Input
    output: Output
    survey: tuple[CocoSurveyEntry, Selection] | None = None
    source: tuple[str | int | None, ...] = ()


def stamp(card: Card, subject: Subject) -> str:
    """All that shapes what a model says of the subject."""
    return msgspec.json.encode(_stamp(card, subject), order="deterministic").decode()


def check(name: str, arrays: Arrays, card: Card, subject: Subject) -> None:
    if msgspec.json.decode(str(arrays[STAMP]), type=_Stamp) != _stamp(card, subject):
        raise InputError(
            t(
                "{name!r} was recorded with other weights or settings. Record it again with "
                "`detcore check --update --large-models`, or take it out of {file} and of the "
                "pages that use it.",
                name=name,
                file=CATALOGUE,
            )
        )


def _stamp(card: Card, subject: Subject) -> _Stamp:
    if not card.weights.sha256:
        raise InputError(t("{path}: a survey needs weights.sha256.", path=card.path))
    made = partial(_Stamp, card.weights, card.classes, card.prompt, card.input, card.output)
    if isinstance(subject, CocoSurveyEntry):
        return made(survey=(subject, subject.changed(card).selection))
    if isinstance(subject, PictureEntry):
        drawn = subject.seed, subject.light, subject.traffic
        return made(source=(subject.photograph, *drawn, *subject.inside.get(card.path.stem, ())))
    return made(source=tuple(sorted(subject)))
