"""Exercise for chapter 5: count the work of a depthwise separable layer."""
# mypy: disable-error-code="no-redef"


# %% starter
def multiply_adds(k: int, m: int, n: int, side: int) -> int:
    """k × k filters, m channels in, n out, on a side × side map."""
    return k * k * m * n  # mend this line


# %% solution
def multiply_adds(k: int, m: int, n: int, side: int) -> int:
    depthwise = k * k * m
    pointwise = m * n
    return (depthwise + pointwise) * side * side


# %% check
from detcore.wording import t

one_cell = multiply_adds(3, 32, 64, 1)
assert one_cell != 9 * 32 * 64, t(
    "That is a standard layer. Count the two steps apart, and add them.",
    "นั่นคือชั้นแบบปกติ ให้นับสองขั้นแยกกัน แล้วนำมาบวกกัน",
)
assert one_cell == 9 * 32 + 32 * 64, t(
    "Depthwise has one k × k filter for each of the m channels in. Pointwise has m × n weights.",
    "depthwise มีตัวกรอง k × k หนึ่งตัวต่อแชนเนลขาเข้าทั้ง m แชนเนล ส่วน pointwise มีค่าน้ำหนัก m × n ค่า",
)
assert multiply_adds(3, 32, 64, 10) == 100 * one_cell, t(
    "You have the weights. Each one is used at every cell, and there are side × side cells.",
    "จำนวนค่าน้ำหนักถูกแล้ว แต่ทุกค่าถูกใช้ที่ทุกช่อง และมีทั้งหมด side × side ช่อง",
)
assert multiply_adds(5, 2, 7, 3) == (50 + 14) * 9, t(
    "It must work for any k, m and n.", "ต้องใช้ได้กับ k, m และ n ทุกค่า"
)
