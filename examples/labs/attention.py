"""Lab `attention`: each of DETR's object queries, with its answer and where it looked."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

import numpy as np
from sketches import share_inside

from detcore import figures as fig
from detcore import samples
from detcore.boxes import Floats
from detcore.detections import Detections
from detcore.figures import words
from detcore.live.controls import Choice, Form, Slider, Toggle
from detcore.live.host import Host
from detcore.wording import t

TITLE = t("Lab: where does a query look?")
MODEL, QUERIES = "detr", 100
PICTURES = {
    "football": t("Photo: football"),
    "cats": t("Photo: two cats"),
    "boats": t("Photo: boats"),
    "coffee": t("Photo: coffee"),
    "doughnuts": t("Photo: doughnuts"),
}


class Controls(Form):
    picture = Choice(words.picture, PICTURES, reloads=True, sets={"rank": 1})
    rank = Slider(t("Query, surest first"), 1, QUERIES, step=1, default=1, buttons=True)
    others = Toggle(t("Show the other queries' boxes"))


@dataclass(frozen=True)
class Queries:
    """A row for each query, in the network's own order."""

    picture: samples.Picture
    answers: Detections
    no_object: Floats
    attention: Floats


async def load(host: Host[Controls]) -> AsyncIterator[Queries]:
    await host.recordings(MODEL)
    name = host.controls.picture
    candidates = samples.candidates(name, MODEL)
    yield Queries(
        samples.picture(name),
        candidates.best_class(),
        1 - candidates.class_scores.sum(axis=1),
        samples.outputs(name, MODEL)["attention"],
    )


def view(controls: Controls, data: Queries) -> str:
    query = int(np.argsort(-data.answers.scores, kind="stable")[controls.rank - 1])
    answer, looks, shown = data.answers.take([query]), data.attention[query], data.picture
    others = np.delete(data.answers.boxes, query, axis=0)
    layers = [fig.Layer(others, "a", name=t("Other queries"), thin=True)] if controls.others else []
    drawn = fig.picture(
        shown,
        *layers,
        fig.detections_layer(answer, name=t("This query's box")),
        under=fig.heat(np.sqrt(looks), shown.width, shown.height),
    )
    if answer.scores[0] >= data.no_object[query]:
        story = t("This query answers “{name}”.", name=fig.class_name(answer.names[0]))
    else:
        story = t("This query answers “no object”. It still has a box, which nobody uses.")
    inside = share_inside(looks, answer.boxes[0], shown.width, shown.height)
    return (
        fig.figure(drawn, t("The brighter a cell, the more attention this query gives it."))
        + fig.outputs(
            ("query", t("Query number"), query),
            ("score", words.score, answer.scores[0]),
            ("no_object", t("“No object”"), data.no_object[query]),
            ("inside", t("Attention on its box"), fig.percent(inside)),
        )
        + fig.note(story, announce=True)
    )
