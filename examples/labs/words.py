"""Lab `words`: score a picture's recorded regions against phrases that the reader chooses."""

from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

import numpy as np

from detcore import figures as fig
from detcore import samples
from detcore.boxes import Floats
from detcore.detections import Candidates, Detections
from detcore.detectors import Regions, phrase_scores, select
from detcore.figures import words
from detcore.figures.class_names import CLASS_NAMES
from detcore.live.actions import set_button
from detcore.live.controls import Choice, Form, Slider, Text, Toggle
from detcore.live.host import Host
from detcore.wording import language, nothing_detected, speaking, t

TITLE = t("Lab: find it by name")
MODEL = "owl-vit"
LANGUAGES = ("en", "th")
STYLES: tuple[fig.Style, ...] = ("a", "b")
MOST_SUGGESTED, MOST_LABELS, BEST_FEW = 8, 12, 5
PICTURES = {
    "cats": t("Photo: two cats"),
    "football": t("Photo: football"),
    "boats": t("Photo: boats"),
    "coffee": t("Photo: coffee"),
    "astronaut": t("Photo: astronaut"),
    "street-day": t("Street: daytime"),
}


def worded(phrase: str) -> str:
    """An English phrase in the reader's language."""
    return fig.class_name(phrase) if phrase in CLASS_NAMES else t(phrase)


class Controls(Form):
    picture = Choice(words.picture, PICTURES, reloads=True)
    phrase = Text(t("Find, in English or Thai"), default=worded("ginger cat"))
    rival = Text(t("And also (optional)"))
    min_score = Slider(
        words.min_score,
        0.01,
        1.0,
        step=0.01,
        default=samples.card(MODEL).selection.min_score,
        shown="{:.2f}",
    )
    listed = Toggle(t("Show every phrase"), below=True)


@dataclass(frozen=True)
class Embedded:
    picture: samples.Picture
    regions: Regions
    phrases: dict[str, Floats]


async def load(host: Host[Controls]) -> AsyncIterator[Embedded]:
    await host.recordings(MODEL)
    name = host.controls.picture
    yield Embedded(samples.picture(name), samples.regions(name, MODEL), samples.phrases(MODEL))


def view(controls: Controls, data: Embedded) -> str:
    spellings = _spellings(tuple(data.phrases), language())
    typed = {field: _plain(getattr(controls, field)) for field in ("phrase", "rival")}
    asked = list(dict.fromkeys(spellings[text] for text in typed.values() if text in spellings))
    unknown = "".join(
        _suggestions(field, text, spellings)
        for field, text in typed.items()
        if text not in spellings and (text or (field == "phrase" and not asked))
    )
    every = _buttons("phrase", sorted(data.phrases, key=worded)) if controls.listed else ""
    result = _result(asked, controls.min_score, data) if asked else fig.picture(data.picture)
    return unknown + result + every


def _result(asked: list[str], min_score: float, data: Embedded) -> str:
    shown, regions = data.picture, data.regions
    scores = phrase_scores(regions, np.array([data.phrases[phrase] for phrase in asked]))
    candidates = Candidates(regions.boxes, scores, tuple(asked))
    found = select(samples.card(MODEL), candidates, shown.width, shown.height, min_score=min_score)
    layers = [
        _layer(found.take(found.labels == label), style, worded(phrase))
        for label, (phrase, style) in enumerate(zip(asked, STYLES, strict=False))
    ]
    read = ", ".join(f"“{str(samples.card(MODEL).prompt).format(phrase)}”" for phrase in asked)
    story = t("The model read {texts}.", texts=read)
    if not len(found):
        story += f" {t('Result')}: {nothing_detected(min_score)}"
    return (
        fig.picture(shown, *layers)
        + fig.outputs(("found", words.boxes, len(found)), ("best", t("Best score"), scores.max()))
        + fig.note(story, announce=True)
        + _best_names(int(scores.max(axis=1).argmax()), data)
    )


def _layer(found: Detections, style: fig.Style, name: str) -> fig.Layer:
    labels = [f"{score:.2f}" if at < MOST_LABELS else "" for at, score in enumerate(found.scores)]
    return fig.Layer(found.boxes, style, labels, name)


def _best_names(row: int, data: Embedded) -> str:
    """The other way round: one region against every phrase."""
    region = Regions(*(part[[row]] for part in vars(data.regions).values()))
    scores = phrase_scores(region, np.array(list(data.phrases.values())))[0].tolist()
    best = sorted(zip(data.phrases, scores, strict=True), key=lambda pair: -pair[1])[:BEST_FEW]
    bars = [fig.Bar(worded(phrase), score, fig.decimal(score)) for phrase, score in best]
    caption = t("Of all the phrases, these suit the box with the best score most.")
    return fig.figure(fig.bar_chart(bars), caption)


def _plain(text: str) -> str:
    return " ".join(text.replace("’", "'").casefold().split())


@cache
def _spellings(phrases: tuple[str, ...], readers: str) -> dict[str, str]:
    """The English phrase for each way to type one. The reader's language has the last word."""
    spellings: dict[str, str] = {}
    for code in (*LANGUAGES, readers):
        with speaking(code):
            spellings |= {_plain(worded(phrase)): phrase for phrase in phrases}
    return spellings


def _suggestions(field: str, text: str, spellings: dict[str, str]) -> str:
    close = sorted((one for one in spellings if text in one), key=len)
    close += get_close_matches(text, spellings, MOST_SUGGESTED, cutoff=0.5)
    phrases = list(dict.fromkeys(spellings[one] for one in close))[:MOST_SUGGESTED]
    remark = t(
        "This page has {count} recorded phrases, and “{text}” is not one of them.",
        count=len(set(spellings.values())),
        text=text,
    )
    return fig.note(remark if text else t("Type a phrase."), announce=True) + _buttons(
        field, phrases
    )


def _buttons(field: str, phrases: Iterable[str]) -> str:
    buttons = (set_button(worded(phrase), **{field: worded(phrase)}) for phrase in phrases)
    return f"<p>{' '.join(buttons)}</p>"
