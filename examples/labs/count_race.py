"""Game `count-race`: count before the machine's boxes appear."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

import settings

from detcore import samples
from detcore.detections import AnswerKey, Detections
from detcore.figures import Layer, note, picture, words
from detcore.live.actions import after
from detcore.live.controls import Button, FieldValue, Hidden, Number
from detcore.live.host import Host
from detcore.wording import nothing_detected, t
from labs._games import ROUNDS, Game, deal, ending, next_game, outcome, scoreboard

TITLE = t("Game: the counting race")
SECONDS = 15
NEAR_MISS = 0.15
FEWEST, MOST = 3, 14  # objects worth asking about, in the time allowed
MOST_POINTS = 3  # for an exact count; one fewer for each object too many or too few


@dataclass(frozen=True)
class Question:
    classes: tuple[str, ...]
    subject: str
    words: str


VEHICLES = Question(
    ("car", "motorcycle", "tuk-tuk", "bus", "truck"),
    t("Vehicles"),
    t("How many vehicles of any kind, parked ones too?"),
)
PEOPLE = Question(("person",), t("People"), t("How many people on foot?"))
CARS = Question(
    ("car",),
    t("Cars"),
    t("How many cars, taxis, vans and pickups?"),
)
MOTORCYCLES = Question(("motorcycle",), t("Motorcycles"), t("How many motorcycles?"))
QUESTIONS = (VEHICLES, PEOPLE, CARS, MOTORCYCLES)


def _advance(controls: "Controls") -> dict[str, FieldValue]:
    if controls.phase == "ask":
        return {"phase": "shown"}
    fresh: dict[str, FieldValue] = {"phase": "ask", "guess": 0, "seconds": SECONDS}
    if controls.phase != "shown":
        return fresh | {"game": next_game(controls), "answers": ""}
    answers = f"{controls.answers}{controls.guess} "
    phase = "over" if len(answers.split()) >= ROUNDS else "ask"
    return fresh | {"phase": phase, "answers": answers}


class Controls(Game):
    seconds = Hidden(SECONDS, 0, SECONDS, in_address=False)
    guess = Number(
        t("Your count"),
        0,
        99,
        step=1,
        default=0,
        below=True,
        in_address=False,
        shown_when=lambda controls: controls.phase == "ask",
    )
    next = Button(t("Next"), below=True, sets=_advance)


@dataclass(frozen=True)
class Round:
    """One scene, cut down to the classes that are asked for."""

    scene: samples.Picture
    question: Question
    key: AnswerKey
    found: Detections  # from NEAR_MISS up

    @property
    def true_count(self) -> int:
        return int((~self.key.crowd).sum())

    @property
    def machine_count(self) -> int:
        return len(self.found.above(settings.MIN_SCORE))

    def points(self, count: int) -> int:
        """Barely visible objects may be counted or not."""
        return max(0, MOST_POINTS - max(self.true_count - count, count - len(self.key), 0))


async def load(host: Host[Controls]) -> AsyncIterator[list[Round]]:
    yield deal(host.controls.game, _rounds_in)


def view(controls: Controls, rounds: list[Round]) -> str:
    counts = [int(count) for count in controls.answers.split()]
    index = min(len(counts), ROUNDS - 1)
    if controls.phase == "shown":
        counts.append(controls.guess)
    played = list(zip(rounds, counts, strict=False))
    points = [(one.points(count), one.points(one.machine_count)) for one, count in played]
    if controls.phase == "over":
        rows = [(one.question.subject, one.true_count, n, one.machine_count) for one, n in played]
        return ending(points, rows) + note(t("Press Next to play again."))
    board, now = scoreboard(index + 1, points), rounds[index]
    if controls.phase == "ask":
        return (
            board + note(now.question.words, announce=True) + picture(now.scene) + _clock(controls)
        )
    if controls.phase == "shown":
        return board + _reveal(now, controls.guess)
    invitation = t(
        "Press Next to see the first street and what to count. Type your count, then Next again."
    )
    return board + note(invitation) + picture(samples.picture("street-quiet"))


def _rounds_in(street: str) -> list[Round]:
    key = samples.answer_key(street)
    found = samples.detections(street, min_score=min(NEAR_MISS, settings.MIN_SCORE))
    rounds = (
        Round(
            samples.picture(street),
            question,
            key.take([name in question.classes for name in key.names]),
            found.take([name in question.classes for name in found.names]),
        )
        for question in QUESTIONS
    )
    return [one for one in rounds if FEWEST <= one.true_count <= MOST]


def _clock(controls: Controls) -> str:
    if not controls.timer:
        return ""
    left = controls.seconds
    tick = after(1, seconds=left - 1) if left > 1 else after(1, phase="shown")
    return note(t("Seconds left: {left}", left=left)) + tick


def _reveal(now: Round, count: int) -> str:
    counted = now.found.scores >= settings.MIN_SCORE
    near = t("Near miss, from {near_miss:g}", near_miss=NEAR_MISS)
    machine = now.machine_count or nothing_detected(settings.MIN_SCORE)
    points = now.points(count), now.points(now.machine_count)
    story = outcome((now.true_count, count, machine), points)
    if len(now.key) > now.true_count:
        story += t(
            " Some more are mostly hidden, so up to {count} is right too.", count=len(now.key)
        )
    return note(story, announce=True) + picture(
        now.scene,
        Layer(now.found.boxes[~counted], "ignored", name=near),
        Layer(now.key.boxes[~now.key.crowd], "truth", name=words.truth, filled=True),
        Layer(now.found.boxes[counted], "kept", name=t("Machine counted")),
    )
