"""What the page computes and claims."""

# %% period
import math

import settings


def period(length: float) -> float:
    return 2 * math.pi * math.sqrt(length / settings.GRAVITY)


seconds = period(settings.LENGTH)
print(round(seconds, 2))

# %% slower
gain = period(2 * settings.LENGTH) / seconds - 1
assert gain < 0.5, "doubling the length adds less than half to the time"

long_enough = 4 * settings.LENGTH
assert math.isclose(period(long_enough), 2 * seconds), "four times the length doubles the time"
