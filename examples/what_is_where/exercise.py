"""Exercise for chapter 1: count one class in a detector's answer."""
# mypy: disable-error-code="no-redef"


# %% starter
def count(names: list[str], wanted: str) -> int:
    """How many of the boxes' class names are `wanted`?"""
    total = 0
    for name in names:
        if name == "car":  # mend this line
            total = 1  # and this one
    return total


# %% solution
def count(names: list[str], wanted: str) -> int:
    total = 0
    for name in names:
        if name == wanted:
            total = total + 1
    return total


# %% check
from detcore.wording import t

street = ["car", "bus", "car", "tuk-tuk", "car", "bus"]
assert count(["bus"], "bus") == 1, t(
    "It does not count buses yet. Compare each name with `wanted`, with no quotation marks."
)
assert count(street, "car") != 1, t(
    "It stops at one. Each match should add one to what `total` already holds."
)
assert [count(street, name) for name in ("car", "bus", "truck")] == [3, 2, 0], t(
    "Count only the names that equal `wanted`."
)
