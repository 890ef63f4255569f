"""Exercise for chapter 11: choose the hard negatives."""

# mypy: disable-error-code="no-redef"


# %% starter
def hard_negatives(losses: list[float], positive: list[bool], ratio: int) -> list[int]:
    """The rows of the worst negatives, `ratio` for each positive."""
    rows = list(range(len(losses)))  # should every row take part?
    rows.sort(key=lambda row: losses[row])  # which end is the worst?
    return rows[:ratio]  # how many?


# %% solution
def hard_negatives(losses: list[float], positive: list[bool], ratio: int) -> list[int]:
    rows = [row for row in range(len(losses)) if not positive[row]]
    rows.sort(key=lambda row: losses[row], reverse=True)
    return rows[: ratio * sum(positive)]


# %% check
from detcore.wording import t

given = [0.01, 2.0, 0.1, 9.0, 3.0, 0.2, 1.0, 0.7]
is_positive = [True, False, False, True, False, False, False, False]
picked = hard_negatives(given, is_positive, 2)
assert not any(is_positive[row] for row in picked), t(
    "A positive anchor was picked. Leave the positives out before you sort."
)
assert 4 in picked and 2 not in picked, t("The hardest negatives are those with the highest loss.")
assert sorted(picked) == [1, 4, 6, 7], t(
    "Keep `ratio` negatives for each positive. There are two positives here."
)
assert sorted(hard_negatives([1, 3, 2], [True, False, False], 1)) == [1], t(
    "Work the number out from `ratio` and `positive`."
)
