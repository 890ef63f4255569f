"""Tables, headline numbers, and the frames that hold figures."""

from collections.abc import Collection, Iterable, Sequence
from numbers import Integral, Real

from detcore.figures.numbers import decimal, format_number
from detcore.wording import escape, not_defined, t


def figure(content: str, caption: str = "", *, badge: str = "") -> str:
    """`content` with a caption below. A `badge`, such as `words.simulation`, opens the caption."""
    mark = f'<span class="fig-badge">{escape(badge)}</span> ' if badge else ""
    below = f"<figcaption>{mark}{escape(caption)}</figcaption>" if caption or badge else ""
    return f'<figure class="fig">{content}{below}</figure>'


def side_by_side(*content: str, narrow: bool = False) -> str:
    """Panels in a row, which wrap where there is no room. `narrow` ones fit two to a phone."""
    panels = "".join(f"<div>{panel}</div>" for panel in content)
    return f'<div class="fig-row{" fig-row-narrow" if narrow else ""}">{panels}</div>'


def note(text: str, *, announce: bool = False) -> str:
    """A sentence that belongs to a figure. In a lab, screen readers can `announce` its changes."""
    return f'<p class="fig-note"{" data-announce" if announce else ""}>{escape(text)}</p>'


def outputs(*results: tuple[str, str, object]) -> str:
    """Headline results, each given as (name, label, value) and marked up as `<output name>`."""
    items = "".join(
        f'<div><dt>{escape(label)}</dt><dd><output name="{escape(name)}">'
        f"{escape(_written(value))}</output></dd></div>"
        for name, label, value in results
    )
    return f'<dl class="fig-outputs">{items}</dl>'


def flow(*steps: tuple[object, str]) -> str:
    """Stages joined by arrows, each given as (headline, explanation)."""
    items = "".join(
        f"<li><strong>{escape(_written(headline))}</strong><span>{escape(detail)}</span></li>"
        for headline, detail in steps
    )
    return f'<ol class="fig-flow">{items}</ol>'


def table(
    headers: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    caption: str = "",
    highlight: Collection[int] = (),
) -> str:
    """A table. Integers get commas, floats two places, and `None` is "not defined".

    Columns of numbers align right. `highlight` lists the rows to stress.
    """
    cells = [[_written(value) for value in row] for row in rows]
    if any(len(row) != len(headers) for row in cells):
        raise ValueError(f"Each row needs {len(headers)} cells, one for each header.")
    aligns = [
        ' class="fig-number"' if all(_is_number(row[column]) for row in cells) else ""
        for column in range(len(headers))
    ]
    head = "".join(
        f'<th scope="col"{align}>{escape(header)}</th>'
        for header, align in zip(headers, aligns, strict=True)
    )
    body = "".join(
        ('<tr class="fig-highlight">' if index in highlight else "<tr>")
        + "".join(
            f"<td{align}>{escape(cell)}</td>" for cell, align in zip(row, aligns, strict=True)
        )
        + "</tr>"
        for index, row in enumerate(cells)
    )
    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    # A wide table scrolls, so the keyboard must be able to reach it.
    return (
        f'<div class="fig-scroll" tabindex="0" role="group" '
        f'aria-label="{escape(caption or t("Table"))}"><table class="fig-table">{title}'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _written(value: object) -> str:
    if value is None or isinstance(value, Integral):
        return format_number(value and int(value))
    return decimal(float(value)) if isinstance(value, Real) else str(value)


def _is_number(cell: str) -> bool:
    return cell in (not_defined(), "", "–") or cell.lstrip("+-−≥≤<> ")[:1].isdigit()
