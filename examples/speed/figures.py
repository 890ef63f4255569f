"""The figures and tables of chapter 12."""

from speed.lesson import floors, jam_boxes, jam_ious, latency, slowest_stage, stages

# isort: split

# %% one-frame-figure
from detcore import figures as fig
from detcore.figures import words
from detcore.wording import t

NAMES = {
    "fetch": t("Fetch the frame"),
    "network": t("Run the network"),
    "tidy": t("Decode, NMS"),
    "draw": t("Draw or send"),
}
fig.show(
    fig.figure(
        fig.flow(*((f"{taken} ms", NAMES[stage]) for stage, taken in stages.items())),
        t("One frame's journey, with made-up times."),
        badge=words.simulation,
    )
)


# %% overlap
def timeline(gap: int, caption: str) -> str:
    """Four frames, each starting `gap` milliseconds after the one before."""
    blocks = ""
    for frame in range(4):
        clock = frame * gap
        for stage, taken in stages.items():
            style = "a" if stage == "network" else "ignored"
            blocks += (
                f'<rect class="fig-solid is-{style}" x="{clock + 2}" y="{3 + frame * 9}" '
                f'width="{taken - 0.6:g}" height="7"/>'
            )
            clock += taken
    canvas = fig.Canvas(4 * latency + 4, 40, caption)
    return fig.figure(fig.picture(canvas, content=blocks), caption, badge=words.simulation)


in_turn = t(
    "One after another. Each row is a frame, time runs to the right, and blue is the network."
)
together = t("Overlapped. Frames finish more often, but each row is just as long.")
fig.show(timeline(latency, in_turn) + timeline(slowest_stage, together))

# %% work
fig.show(
    fig.table(
        [
            words.min_score,
            t("Boxes into NMS"),
            t("IoUs worked out"),
        ],
        [(f"{floor:g}", len(jam_boxes[floor]), jam_ious[floor]) for floor in floors],
        caption=t("The street detector on a traffic jam."),
    )
)
