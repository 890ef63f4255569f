"""The reader edits `starter`, and `check` runs after it."""
# mypy: disable-error-code="no-redef"

# %% starter
import math

import settings


def length_for(seconds: float) -> float:
    return settings.GRAVITY * seconds / (2 * math.pi)  # fix this line


# %% solution
import math

import settings


def length_for(seconds: float) -> float:
    return settings.GRAVITY * (seconds / (2 * math.pi)) ** 2


# %% check
import math

import settings

from detcore.wording import t

assert math.isclose(length_for(4), 4 * length_for(2)), t(
    "Twice the time needs four times the length. What undoes a square root?"
)
assert math.isclose(length_for(math.pi), settings.GRAVITY / 4), t(
    "Nearly. Square the whole of the time over two pi, and then multiply by gravity."
)
