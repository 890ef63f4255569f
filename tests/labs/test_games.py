import importlib
from itertools import pairwise

import pytest

from detcore.book import current_book


@pytest.mark.parametrize("name", ["count_race", "fewest_pixels"])
def test_each_game_has_five_streets_that_the_last_one_had_not(name, monkeypatch):
    monkeypatch.syspath_prepend(current_book().examples)
    lab = importlib.import_module(f"labs.{name}")
    games = [{one.scene.name for one in lab.deal(game, lab._rounds_in)} for game in range(13)]
    assert all(len(one | following) == 10 for one, following in pairwise(games))
