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
assert tp == 2, t(
    "Two boxes fit the taxi, but only one can claim it. And None is not an object.",
    "มีสองกรอบทับแท็กซี่ แต่จับคู่ได้เพียงกรอบเดียว และ None ไม่ใช่วัตถุ",
)
assert fp == 3, t(
    "Every box that is not correct is a false alarm, the duplicate too.",
    "ทุกกรอบที่ไม่ถูกนับเป็นผลบวกลวง รวมทั้งกรอบซ้ำด้วย",
)
assert fn == 2, t("The missed are the objects that no box claimed.", "วัตถุที่ตกหล่นคือวัตถุที่ไม่มีกรอบใดจับคู่")
assert count([], ["taxi"]) == (0, 0, 1), t(
    "With no boxes, every object is missed.", "เมื่อไม่มีกรอบเลย วัตถุทุกชิ้นต้องตกหล่น"
)
