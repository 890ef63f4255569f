"""Line charts, bars and rows of dots. They stretch to any width while their text keeps its size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from detcore.figures.palette import Style, legend
from detcore.wording import escape, not_defined

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Axis:
    """An axis from `low` to `high`. `form` is the format of its tick labels."""

    title: str
    low: float = 0
    high: float = 1
    ticks: Sequence[float] = ()
    form: str = "g"

    def place(self, values: ArrayLike) -> Floats:
        """Values as thousandths of the axis."""
        along = (np.asarray(values, dtype=np.float64) - self.low) / (self.high - self.low)
        return np.rint(along * 1000) + 0.0

    def labelled_ticks(self) -> list[tuple[float, str]]:
        values = list(self.ticks) or np.linspace(self.low, self.high, 6).round(9).tolist()
        return [(float(self.place(value)), format(value, self.form)) for value in values]


@dataclass(frozen=True, eq=False)
class Series:
    """One line. A `None` or NaN in `y` leaves a gap. `fill` shades the area under it."""

    name: str
    x: ArrayLike
    y: ArrayLike | Sequence[float | None]
    style: Style = "a"
    fill: bool = False
    dots: bool = False


@dataclass(frozen=True)
class Marker:
    """A labelled point or, with no `y`, an upright line."""

    x: float
    y: float | None = None
    label: str = ""


@dataclass(frozen=True)
class Bar:
    """One bar. `text` is its value as written, and `interval` its range of doubt."""

    label: str
    value: float | None
    text: str
    style: Style = "a"
    interval: tuple[float, float] | None = None


def line_chart(
    series: Sequence[Series],
    x: Axis,
    y: Axis,
    *,
    alt: str,
    markers: Iterable[Marker] = (),
    height: int = 220,
) -> str:
    """Lines on two axes. `alt` says in words what the chart shows."""
    grid = "".join(
        f'<line class="fig-grid" x2="100%" y1="{_down(at)}" y2="{_down(at)}"/>'
        f'<text x="-7" y="{_down(at)}" dy="0.35em" text-anchor="end">{text}</text>'
        for at, text in y.labelled_ticks()
    ) + "".join(
        f'<text x="{_across(at)}" y="100%" dy="1.4em" text-anchor="middle">{text}</text>'
        for at, text in x.labelled_ticks()
    )
    points = [(one, x.place(one.x), y.place(np.array(one.y, dtype=np.float64))) for one in series]
    lines = "".join(_line(*entry) for entry in points)
    dots = "".join(
        f'<circle class="fig-dot is-{one.style}" cx="{_across(px)}" cy="{_down(py)}" r="3.5"/>'
        for one, xs, ys in points
        if one.dots
        for px, py in zip(xs.tolist(), ys.tolist(), strict=True)
        if py == py
    )
    return (
        f'<div class="fig-chart"><div class="fig-y-title">{escape(y.title)}</div>'
        f'<svg style="--height:{height}px" role="img" aria-label="{escape(alt)}">{grid}'
        f'<svg viewBox="0 0 1000 1000" preserveAspectRatio="none">{lines}</svg>{dots}'
        f"{''.join(_marker(marker, x, y) for marker in markers)}</svg>"
        f'<div class="fig-x-title">{escape(x.title)}</div></div>'
        + legend(((one.style, one.name) for one in series if one.name), swatch="line")
    )


def bar_chart(bars: Sequence[Bar], *, high: float | None = None) -> str:
    """Level bars from zero to `high`, which by default is the largest value."""
    end = high or max((bar.value or 0 for bar in bars), default=0) or 1
    rows = []
    for bar in bars:
        marks = "" if bar.value is None else f'<i style="width:{bar.value / end:.1%}"></i>'
        if bar.interval:
            start, stop = bar.interval
            marks += f'<b style="left:{start / end:.1%};width:{(stop - start) / end:.1%}"></b>'
        text = not_defined() if bar.value is None else bar.text
        rows.append(
            f'<li class="is-{bar.style}"><span>{escape(bar.label)}</span>'
            f'<span class="fig-track">{marks}</span><span>{escape(text)}</span></li>'
        )
    return f'<ul class="fig-bars">{"".join(rows)}</ul>'


DotShape = Literal["●", "○", "✕"]


def dot_rows(*groups: tuple[str, int, Style, DotShape]) -> str:
    """A dot for each thing counted. A group is (label, count, style, shape)."""
    shapes = {"●": "full", "○": "hollow", "✕": "cross"}
    rows = "".join(
        f'<li class="is-{style}"><span>{escape(label)} <strong>{count:,}</strong></span>'
        f'<span class="fig-dots fig-dots-{shapes[shape]}">{"<i></i>" * count}</span></li>'
        for label, count, style, shape in groups
    )
    return f'<ul class="fig-dot-rows">{rows}</ul>'


def _line(series: Series, xs: Floats, ys: Floats) -> str:
    defined = np.isfinite(ys)
    starts = defined & ~np.r_[False, defined[:-1]][: len(defined)]
    # A curve of many thousand points lands on far fewer places.
    moves = np.r_[True, (np.diff(xs) != 0) | (np.diff(ys) != 0)][: len(defined)]
    drawn = defined & (moves | starts)
    if not drawn.any():
        return ""
    across, down = xs[drawn].astype(int).tolist(), (1000 - ys[drawn]).astype(int).tolist()
    path = "".join(
        f"{'M' if start else 'L'}{px} {py}"
        for start, px, py in zip(starts[drawn].tolist(), across, down, strict=True)
    )
    under = f'<path class="fig-area" d="{path}V1000H{across[0]}z"/>' if series.fill else ""
    return f'<g class="is-{series.style}">{under}<path class="fig-line" d="{path}"/></g>'


def _marker(marker: Marker, x: Axis, y: Axis) -> str:
    along = float(x.place(marker.x))
    across = _across(along)
    side = 'text-anchor="end" dx="-9"' if along > 600 else 'dx="9"'
    if marker.y is None:
        mark = f'<line class="fig-rule" x1="{across}" x2="{across}" y2="100%"/>'
        place = 'y="100%" dy="-0.6em"'
    else:
        down = _down(float(y.place(marker.y)))
        mark = f'<circle class="fig-marker" cx="{across}" cy="{down}" r="6"/>'
        place = f'y="{down}" dy="{"1.5em" if y.place(marker.y) > 150 else "-0.7em"}"'
    label = f'<text class="fig-callout" x="{across}" {place} {side}>{escape(marker.label)}</text>'
    return mark + (label if marker.label else "")


def _across(thousandths: float) -> str:
    return f"{thousandths / 10:g}%"


def _down(thousandths: float) -> str:
    return _across(1000 - thousandths)
