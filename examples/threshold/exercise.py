"""Exercise for chapter 8: precision and recall at a threshold."""
# mypy: disable-error-code="no-redef"


# %% starter
def rates(
    answers: list[tuple[float, bool]], objects: int, min_score: float
) -> tuple[float | None, float]:
    """Precision and recall. Each answer is (score, is it correct?)."""
    shown = [correct for score, correct in answers]  # keep only some
    precision = sum(shown) / len(shown)
    recall = 0.0  # work this out
    return precision, recall


# %% solution
def rates(
    answers: list[tuple[float, bool]], objects: int, min_score: float
) -> tuple[float | None, float]:
    shown = [correct for score, correct in answers if score >= min_score]
    precision = sum(shown) / len(shown) if shown else None
    return precision, sum(shown) / objects


# %% check
from detcore.wording import t

given = [(0.95, True), (0.85, False), (0.75, True), (0.65, True), (0.15, False)]
assert rates(given, 10, 0.4)[0] != 3 / 5, t(
    "Precision still counts an answer whose score is below `min_score`."
)
assert rates(given, 10, 0.4)[0] == 3 / 4, t(
    "Precision is the correct answers divided by the answers shown."
)
assert rates(given, 10, 0.4)[1] == 3 / 10, t(
    "Recall divides the correct answers shown by `objects`, not by the number of answers."
)
assert rates(given, 10, 0.65)[1] == 3 / 10, t("A score exactly on the minimum is kept: use `>=`.")
try:
    with_nothing_shown = rates(given, 10, 0.99)
except ZeroDivisionError:
    with_nothing_shown = (0, 0)
assert with_nothing_shown == (None, 0), t(
    "One case is left. With nothing shown, precision is not defined: return None for it."
)
