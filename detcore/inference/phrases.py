"""The phrases that a user wants found, checked before any model is loaded."""

import unicodedata
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from detcore.detectors import Card
from detcore.figures.class_names import CLASS_NAMES, class_name
from detcore.formats.files import quoted
from detcore.formats.pair_classes import class_key
from detcore.wording import ENGLISH, InputError, own_languages, speaking, t


def finding(card: Card, find: str | Sequence[str]) -> Card:
    """`card`, with the phrases in `find` as its classes. A card with classes needs none."""
    phrases = [" ".join(text.split()) for text in ([find] if isinstance(find, str) else find)]
    if not phrases and card.classes:
        return card
    if not card.prompt:
        raise InputError(
            t(
                "{name} knows only its own classes, so it cannot take --find. Use --model owl-vit "
                "to find a phrase, or --only to choose among the classes.",
                name=card.name,
            )
        )
    if not phrases:
        raise InputError(
            t(
                '{name} has no classes of its own. Say what to look for: --find "tuk-tuk", or in '
                'Python, find=["tuk-tuk"].',
                name=card.name,
            )
        )
    _check_distinct(phrases)
    # Its groups of overlapping classes were about the classes that are now replaced.
    return replace(card, classes=tuple(phrases), selection=replace(card.selection, overlapping=()))


def prompted(card: Card, phrase: str) -> str:
    """The whole text that the model reads for a phrase."""
    return str(card.prompt).replace("{}", in_english(phrase))


def in_english(phrase: str) -> str:
    """The words that the model is given for a phrase.

    It learnt from English. In another script it finds next to nothing, which would look like an
    empty picture. So a class name from our catalogues is put into English, and the rest refused.

    >>> with speaking("th"):
    ...     in_english(class_name("motorcycle")), in_english("red café chair")
    ('motorcycle', 'red café chair')
    """
    if not any(unicodedata.category(mark).startswith(("L", "N", "So")) for mark in phrase):
        raise InputError(
            t(
                'The phrase {phrase} has no word in it. Give one, as in --find "tuk-tuk".',
                phrase=quoted(phrase),
            )
        )
    if all(map(_can_be_read, phrase)):
        return phrase
    if (english := english_class_name(phrase)) != phrase:
        return english
    raise InputError(
        t(
            "The model reads only English, and would find almost nothing for {phrase}. Give the "
            "phrase in English. To keep your own words as the label, add --rename OLD=NEW.",
            phrase=quoted(phrase),
        )
    )


def english_class_name(name: str) -> str:
    """The English for a class name from one of our catalogues. Any other stays as it is."""
    return _english_names().get(class_key(name), name)


def _check_distinct(phrases: Sequence[str]) -> None:
    """Each box takes its best phrase, so the second of two equal ones would never be found."""
    seen: dict[str, str] = {}
    for phrase in phrases:
        if (key := class_key(in_english(phrase))) in seen:
            raise InputError(
                t(
                    "{first} and {second} are the same phrase. Give it only once.",
                    first=quoted(seen[key]),
                    second=quoted(phrase),
                )
            )
        seen[key] = phrase


def _can_be_read(mark: str) -> bool:
    if mark.isalpha():
        return "LATIN" in unicodedata.name(mark, "")
    return unicodedata.category(mark) != "Cs"  # a byte of an argument that was not UTF-8


@cache
def _english_names() -> dict[str, str]:
    names: dict[str, str] = {}
    for language in sorted(set(own_languages()) - {ENGLISH}):
        with speaking(language):
            names |= {class_key(class_name(name)): name for name in CLASS_NAMES}
    return names
