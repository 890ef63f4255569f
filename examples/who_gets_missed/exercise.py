"""Exercise for chapter 10: a picture that could not be read is not an empty picture."""

# mypy: disable-error-code="no-redef"


# %% starter
def per_picture(counts: list[int | None]) -> float | None:
    """The mean count. None marks a picture that could not be read."""
    known = [count or 0 for count in counts]  # mend this line
    return sum(known) / len(known)


print(per_picture([12, None, 0, 6]))


# %% solution
def per_picture(counts: list[int | None]) -> float | None:
    known = [count for count in counts if count is not None]
    return sum(known) / len(known) if known else None


print(per_picture([12, None, 0, 6]))

# %% check
from detcore.wording import t

assert per_picture([4, 7]) == 5.5, t("With every picture read, the answer is the ordinary mean.")
assert per_picture([4, None, 8]) == 6, t(
    "An unread picture pulled the mean down. Leave it out of the sum and of the length."
)
assert per_picture([4, 0, 8]) == 4, t(
    "You dropped a real zero too. `if count` is false for 0: test `count is not None`."
)
try:
    says_unknown = per_picture([None, None]) is None
except ZeroDivisionError:
    says_unknown = False
assert says_unknown, t("Nearly. When no picture could be read, there is no mean: return None.")
