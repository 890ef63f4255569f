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
from labs._games import ROUNDS, Game, deal, ending, next_game, outcome, scoreboard
from labs._pixels import coarsen

TITLE = t("Game: the fewest pixels")
MODEL = "street"
COMMITS_AT = 0.5
SECONDS_A_STEP = 2.5
FACTORS = (80, 40, 20, 16, 10, 8, 4, 2)  # how many pixels across become one, at each step
LAST_STEP = len(FACTORS) - 1
SMALLEST_SIDE, LEAST_VISIBLE = 80, 0.9  # of an object that is fair to ask about


class Controls(Game):
    step = Hidden(0, 0, LAST_STEP, in_address=False)
    # Counts the times that the machine was asked to go on, after a Stop.
    resumed = Hidden(0, in_address=False, reloads=True)
    start = Button(
        t("Start a game"),
        model=MODEL,
        sets=lambda now: {"game": next_game(now), "phase": "ask", "answers": "", "step": 0},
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
    game = host.controls.game
    rounds: list[Round] = list(host.previous or ()) if "game" not in host.changed else []
    yield rounds
    for waiting in deal(game, _rounds_in)[len(rounds) :] if game else ():
        yield Progress(t("The machine is playing…"), len(rounds), ROUNDS)
        await _play(host, waiting)
        rounds.append(waiting)
        yield rounds


def view(controls: Controls, rounds: list[Round]) -> str:
    words = (word.split(":") for word in controls.answers.split())
    answers = [Answer(label, int(step)) for label, step in words]
    played = list(zip(rounds, answers, strict=False))
    points = [(one.points(answer), one.points(one.machine)) for one, answer in played]
    if controls.phase == "over" and len(rounds) == ROUNDS:
        rows = [
            (number, class_name(one.label), one.told(answer), one.told(one.machine))
            for number, (one, answer) in enumerate(played, start=1)
        ]
        return ending(points, rows)
    index = len(answers) - (controls.phase in ("shown", "over"))
    board = scoreboard(index + 1, points)
    if controls.phase == "ready":
        invitation = t(
            "You will see a street like this one in very few pixels, with one object marked."
        )
        return board + note(invitation) + picture(samples.picture("street-quiet"))
    if index >= len(rounds):
        waiting = note(t("This round begins when the machine has played it."))
        go_on = set_button(t("Carry on"), resumed=controls.resumed + 1)
        return f"{board}{waiting}<p>{go_on}{set_button(t('Back to the start'), phase='ready')}</p>"
    if controls.phase == "shown":
        return board + _reveal(rounds[index], answers[index], is_last=index == ROUNDS - 1)
    return board + _ask(controls, rounds[index])


def _rounds_in(street: str) -> list[Round]:
    """The largest object of each class that can be seen well."""
    key = samples.answer_key(street)
    fair = key.take((key.visible >= LEAST_VISIBLE) & (area(key.boxes) >= SMALLEST_SIDE**2))
    largest = {fair.names[row]: fair.boxes[row] for row in area(fair.boxes).argsort(kind="stable")}
    return [Round(samples.picture(street), label, box) for label, box in largest.items()]


async def _play(host: Host[Controls], played: Round) -> None:
    """The machine sees the whole coarse scene, and answers with its best box on the object."""
    scene = played.scene
    pixels = await host.picture(scene.name)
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
    buttons = f'<p class="game-answers">{choices}{sharper}</p>'
    return note(question, announce=True) + _close_up(now, now.steps[step]) + buttons + tick


def _reveal(now: Round, answer: Answer, *, is_last: bool) -> str:
    story = outcome(
        (class_name(now.label), now.told(answer), now.told(now.machine)),
        (now.points(answer), now.points(now.machine)),
    )
    onward = set_button(t("Next"), phase="over" if is_last else "ask", step=0)
    return note(story, announce=True) + _close_up(now, now.scene) + f"<p>{onward}</p>"
