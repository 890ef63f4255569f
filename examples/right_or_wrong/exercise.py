"""Exercise for chapter 7: each object is claimed once."""

# mypy: disable-error-code="no-redef"


# %% starter
def count(fits: list[str | None], objects: list[str]) -> tuple[int, int, int]:
    """Correct, false alarms, missed.

    `fits` names the object that each box fits, or holds None.
    """
    correct = len([name for name in fits if name is not None])
    missed = 0  # work this out
    return correct, len(fits) - correct, missed


# %% solution
def count(fits: list[str | None], objects: list[str]) -> tuple[int, int, int]:
    claimed = {name for name in fits if name is not None}
    correct = len(claimed)
    return correct, len(fits) - correct, len(objects) - correct


# %% check
from detcore.wording import t

tp, fp, fn = count(["taxi", None, "taxi", "bus", None], ["taxi", "bus", "van", "monk"])
assert tp == 2, t("Two boxes fit the taxi, but only one can claim it. And None is not an object.")
assert fp == 3, t("Every box that is not correct is a false alarm, the duplicate too.")
assert fn == 2, t("The missed are the objects that no box claimed.")
assert count([], ["taxi"]) == (0, 0, 1), t("With no boxes, every object is missed.")
