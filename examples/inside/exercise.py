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
    "That is a standard layer. Count the two steps apart, and add them."
)
assert one_cell == 9 * 32 + 32 * 64, t(
    "Depthwise has one k × k filter for each of the m channels in. Pointwise has m × n weights."
)
assert multiply_adds(3, 32, 64, 10) == 100 * one_cell, t(
    "You have the weights. Each one is used at every cell, and there are side × side cells."
)
assert multiply_adds(5, 2, 7, 3) == (50 + 14) * 9, t("It must work for any k, m and n.")
