"""Game `fewest-pixels`: name the object while the picture sharpens."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field

import numpy as np
import settings

from detcore import iou, samples
from detcore.boxes import Floats, area
from detcore.figures import Canvas, Layer, class_name, note, picture
from detcore.live.actions import after, set_button
from detcore.live.controls import Button, Hidden
from detcore.live.host import Host, Progress
from detcore.wording import nothing_detected, t
from labs._games import ROUNDS, Game, ending, outcome, scoreboard
from labs._pixels import coarsen

TITLE = t("Game: the fewest pixels")
MODEL = "street"
COMMITS_AT = 0.5
SECONDS_A_STEP = 2.5
FACTORS = (80, 40, 20, 16, 10, 8, 4, 2)  # how many pixels across become one, at each step
LAST_STEP = len(FACTORS) - 1
SUBJECTS = (
    ("street-wide", "tuk-tuk"),
    ("street-dusk", "car"),
    ("street-day", "motorcycle"),
    ("street-night", "bus"),
    ("street-rain", "person"),
)


class Controls(Game):
    step = Hidden(0, 0, LAST_STEP, in_address=False)
    start = Button(
        t("Start a game"),
        model=MODEL,
        reloads=True,
        sets={"phase": "ask", "answers": "", "step": 0},
        shown_when=lambda controls: controls.phase in ("ready", "over"),
    )


@dataclass(frozen=True)
class Answer:
    label: str
    step: int


@dataclass
class Round:
    """One object, the scene round it at each step, and the machine's answer if it gave one."""

    scene: samples.Picture
    label: str
    box: Floats
    steps: list[Canvas] = field(default_factory=list)
    machine: Answer | None = None

    def points(self, answer: Answer | None) -> int:
        return len(FACTORS) - answer.step if answer and answer.label == self.label else 0

    def size_at(self, step: int) -> str:
        width, height = np.maximum(1, np.rint((self.box[2:] - self.box[:2]) / FACTORS[step]))
        return f"{width:.0f} × {height:.0f}"

    def told(self, answer: Answer | None) -> str:
        if answer is None:
            return nothing_detected(COMMITS_AT)
        name, size = class_name(answer.label), self.size_at(answer.step)
        return t("{name} at {size} px", name=name, size=size)


async def load(host: Host[Controls]) -> AsyncIterator[list[Round] | Progress]:
    """Each round is yielded as it is ready, so the first is played while the rest are made."""
    rounds: list[Round] = []
    yield rounds
    for name, label in SUBJECTS if host.controls.start else ():
        yield Progress(t("The machine is playing…"), len(rounds), ROUNDS)
        rounds.append(await _play(host, name, label))
        yield rounds


def view(controls: Controls, rounds: list[Round]) -> str:
    words = (word.split(":") for word in controls.answers.split())
    answers = [Answer(label, int(step)) for label, step in words]
    played = list(zip(rounds, answers, strict=False))
    points = [(one.points(answer), one.points(one.machine)) for one, answer in played]
    if controls.phase == "over":
        rows = [
            (number, class_name(one.label), one.told(answer), one.told(one.machine))
            for number, (one, answer) in enumerate(played, start=1)
        ]
        return ending(points, rows)
    index = len(answers) - (controls.phase == "shown")
    board = scoreboard(index + 1, points)
    if controls.phase == "ready":
        invitation = t(
            "You will see a street like this one in very few pixels, with one object marked."
        )
        return board + note(invitation) + picture(samples.picture("street-quiet"))
    if index >= len(rounds):
        waiting = note(t("This round is not ready yet."))
        return board + waiting + set_button(t("Back to the start"), phase="ready")
    if controls.phase == "shown":
        return board + _reveal(rounds[index], answers[index], is_last=index == ROUNDS - 1)
    return board + _ask(controls, rounds[index])


async def _play(host: Host[Controls], name: str, label: str) -> Round:
    """The machine sees the whole coarse scene, and answers with its best box on the object."""
    key, scene = samples.answer_key(name), samples.picture(name)
    clearest = area(key.boxes) * key.visible**8 * (np.array(key.names) == label)
    played = Round(scene, label, key.boxes[clearest.argmax()])
    pixels = await host.picture(name)
    hidden = t("An object in very few pixels")
    for step, factor in enumerate(FACTORS):
        coarse = coarsen(pixels, factor)
        address = await host.show(coarse, exact=True)
        played.steps.append(Canvas(scene.width, scene.height, hidden, address))
        if played.machine is None:
            sure = (await host.detect(MODEL, coarse)).best_class().above(COMMITS_AT)
            on_it = sure.take(iou(played.box, sure.boxes * factor)[0] >= settings.MATCH_IOU)
            if len(on_it):
                played.machine = Answer(on_it.names[int(on_it.scores.argmax())], step)
    return played


def _close_up(now: Round, backdrop: Canvas | samples.Picture) -> str:
    sides = np.array([now.scene.width, now.scene.height])
    size = np.minimum(np.array([2.2, 1.4]) * (now.box[2:] - now.box[:2]).max(), sides)
    corner = np.clip((now.box[:2] + now.box[2:] - size) / 2, 0, sides - size)
    crop = np.r_[corner, corner + size].round()
    return picture(backdrop, Layer(now.box, "focus"), crop=crop, pixelated=backdrop != now.scene)


def _ask(controls: Controls, now: Round) -> str:
    step, size = controls.step, now.size_at(controls.step)
    question = t(
        "What is in the box? It is {size} pixels. Points if right: {count}.",
        size=size,
        count=len(FACTORS) - step,
    )
    sharper = set_button(t("Sharper"), step=min(step + 1, LAST_STEP))
    choices = "".join(
        set_button(class_name(name), phase="shown", answers=f"{controls.answers}{name}:{step} ")
        for name in samples.card(MODEL).classes
    )
    tick = after(SECONDS_A_STEP, step=step + 1) if controls.timer and step < LAST_STEP else ""
    buttons = f"<p>{sharper}</p><p>{t('It is a…')} {choices}</p>"
    return note(question, announce=True) + _close_up(now, now.steps[step]) + buttons + tick


def _reveal(now: Round, answer: Answer, *, is_last: bool) -> str:
    story = outcome(
        (class_name(now.label), now.told(answer), now.told(now.machine)),
        (now.points(answer), now.points(now.machine)),
    )
    onward = set_button(t("Next"), phase="over" if is_last else "ask", step=0)
    return note(story, announce=True) + _close_up(now, now.scene) + f"<p>{onward}</p>"
