"""The teachers' page: a lesson's timetable."""

# %% plan
from itertools import accumulate

from detcore.figures import show, table
from detcore.wording import t

PLAN = [
    (
        15,
        t("Play the counting race"),
        t("Who was right, and how do we know?"),
    ),
    (
        15,
        t("Chapters 1 and 2"),
        t("What exactly does a detector answer?"),
    ),
    (
        20,
        t("Chapter 3: IoU on squared paper, then in the lab"),
        t("How far can a box slip and still count?"),
    ),
    (
        15,
        t("The labs of chapters 4 and 5"),
        t("What is left of a distant car?"),
    ),
    (
        25,
        t("Chapter 6: step through NMS"),
        t("When does NMS remove a real vehicle?"),
    ),
    (10, t("Break"), ""),
    (
        30,
        t("Chapters 7 and 8: groups choose a threshold"),
        t("Warnings or fines: which mistake is worse?"),
    ),
    (
        25,
        t("Chapter 10: find where it breaks"),
        t("Who is missing from the count?"),
    ),
    (
        15,
        t("Fool the detector with your own picture"),
        t("Why did that work?"),
    ),
    (
        10,
        t("Each learner writes one honest sentence about a count"),
        t("Does it name the threshold?"),
    ),
]
*starts, minutes = accumulate((length for length, _, _ in PLAN), initial=0)
assert minutes == 3 * 60
rows = [(f"{start // 60}:{start % 60:02}", *part) for start, part in zip(starts, PLAN, strict=True)]
show(table([t("Start"), t("Minutes"), t("Do"), t("Ask")], rows))
