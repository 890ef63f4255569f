"""What the two games share: five new rounds each time, a timer, and the scoreboard."""

import random
import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from detcore.figures import note, outputs, table
from detcore.live.controls import Form, Hidden, Toggle
from detcore.wording import t

ROUNDS = 5
YOU, MACHINE, ROUND = t("You"), t("Machine"), t("Round")

# Two games in a row share no street, as long as there are enough for both.
STREETS = (
    "street-count-1",
    "street-wide",
    "street-count-2",
    "street-dusk",
    "street-count-3",
    "street-day",
    "street-count-4",
    "street-night",
    "street-count-5",
    "street-rain",
    "street-jam",
)

Puzzle = TypeVar("Puzzle")


class Game(Form):
    timer = Toggle(t("Timer"), default=True)
    # The game's number decides its rounds. Before the first game it is 0.
    game = Hidden(0, in_address=False, reloads=True)
    # A round is asked, then shown. Before the first the game is ready; after the last, over.
    phase = Hidden("ready", in_address=False)
    # The reader's answers in the finished rounds, with a space after each.
    answers = Hidden("", in_address=False)


def next_game(controls: Game) -> int:
    """Once Python runs, a first game is any one. The build's page must always be the same."""
    if controls.game or sys.platform != "emscripten":
        return controls.game + 1
    return random.SystemRandom().randrange(1, 10_000)


def deal(game: int, puzzles_in: Callable[[str], Sequence[Puzzle]]) -> list[Puzzle]:
    """The next streets in turn, and one of the puzzles that each has."""
    chance = random.Random(game)
    turns = range(game * ROUNDS, (game + 1) * ROUNDS)
    return [chance.choice(puzzles_in(STREETS[turn % len(STREETS)])) for turn in turns]


def scoreboard(round_number: int, points: Sequence[tuple[int, int]]) -> str:
    """`points` holds (the reader's, the machine's) for each round that has been shown."""
    return outputs(
        ("round", ROUND, f"{round_number} / {ROUNDS}"),
        ("you", t("Your points"), sum(yours for yours, _ in points)),
        ("machine", t("Machine's points"), sum(its for _, its in points)),
    )


def outcome(answers: tuple[object, object, object], points: tuple[int, int]) -> str:
    """One round in a sentence. `answers` are the answer key's, the reader's and the machine's."""
    (truth, yours, its), (your_points, its_points) = answers, points
    return t(
        "Answer key: {truth}. You: {yours} (+{your_points}). Machine: {its} (+{its_points}).",
        truth=truth,
        yours=yours,
        your_points=your_points,
        its=its,
        its_points=its_points,
    )


def ending(points: Sequence[tuple[int, int]], rows: Sequence[Sequence[object]]) -> str:
    """Who won, and for each round (question, answer key, the reader's answer, the machine's)."""
    lead = sum(yours - its for yours, its in points)
    verdict = t("You win!") if lead > 0 else t("The machine wins.") if lead else t("It is a draw.")
    headers = [ROUND, t("Answer key"), YOU, MACHINE]
    return scoreboard(ROUNDS, points) + note(verdict, announce=True) + table(headers, rows)
