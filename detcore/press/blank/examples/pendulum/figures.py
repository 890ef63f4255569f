"""What the page draws. It runs only the cells, after those of the lesson."""

from pendulum.lesson import long_enough, period, seconds

# isort: split

# %% curve
import settings

from detcore import figures as fig
from detcore.wording import t

lengths = [long_enough * step / 100 for step in range(101)]
fig.show(
    fig.line_chart(
        [fig.Series("", lengths, [period(length) for length in lengths])],
        fig.Axis(t("Length in metres"), 0, long_enough),
        fig.Axis(t("Period in seconds"), 0, 5),
        alt=t("The period rises ever more slowly with the length."),
        markers=[fig.Marker(settings.LENGTH, seconds, t("Our pendulum"))],
    )
)
