"""Exercise for chapter 9: all-point average precision."""

# mypy: disable-error-code="no-redef"


# %% starter
def average_precision(hits: list[bool], objects: int) -> float:
    """All-point AP. `hits` says which boxes are correct, best first."""
    precisions = [sum(hits[:n]) / n for n in range(1, len(hits) + 1)]
    total = 0.0
    for row in range(len(hits)):
        total += precisions[row]  # which rows count, and how high?
    return total / max(len(hits), 1)  # is this the right width?


# %% solution
def average_precision(hits: list[bool], objects: int) -> float:
    precisions = [sum(hits[:n]) / n for n in range(1, len(hits) + 1)]
    total = 0.0
    for row in range(len(hits)):
        if hits[row]:
            total += max(precisions[row:])
    return total / objects


# %% check
from math import isclose

from detcore.wording import t

assert isclose(average_precision([True, True], 4), 0.5), t(
    "Two perfect boxes on four objects fill half the chart. Divide by `objects`.",
    "กรอบที่ถูกสองกรอบจากวัตถุสี่ชิ้นต้องได้พื้นที่ครึ่งเดียว ให้หารด้วย `objects`",
)
assert isclose(average_precision([True, False, False], 1), 1), t(
    "A false alarm does not move recall, so it adds no strip. Count only the correct rows.",
    "ผลบวกลวงไม่ทำให้ recall ขยับ จึงไม่เพิ่มแถบ ให้นับเฉพาะแถวที่ถูก",
)
late = average_precision([False, True, True], 2)
assert not isclose(late, 7 / 12), t(
    "That is the raw area. For the envelope, take the best precision from this row down.",
    "ค่านี้คือพื้นที่แบบ raw ถ้าจะใช้เส้นครอบ ต้องเลือก precision ที่ดีที่สุดตั้งแต่แถวนี้ลงไป",
)
assert isclose(late, 2 / 3) and isclose(average_precision([True, False, True], 2), 5 / 6), t(
    "The envelope looks at this row and the later ones, never at earlier ones.",
    "เส้นครอบดูแถวนี้กับแถวถัดลงไปเท่านั้น ไม่ย้อนดูแถวก่อนหน้า",
)
assert average_precision([], 3) == 0, t("With no boxes, AP is 0.", "เมื่อไม่มีกรอบเลย AP ต้องเป็น 0")
