"""The HTML of a page's blocks, in both languages. The shell in `detcore/press/shell/` drives it."""

import functools
from collections.abc import Callable, Iterable, Mapping

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from detcore.press.pages.blocks import Example, Exercise
from detcore.press.pages.facts import Source
from detcore.wording import escape, t


def _button(action: str, words: str) -> str:
    return f'<button type="button" data-action="{action}" hidden>{words}</button>'


def _actions(run: str) -> str:
    buttons = _button("run", run) + _button("stop", t("Stop"))
    return f'<div class="example-actions">{buttons}{_button("reset", t("Reset"))}</div>'


VERIFY = (
    '<div class="verify">'
    + _button("verify", t("Check this page's numbers"))
    + '<div class="verify-report" role="status"></div></div>'
)


def example(block: Example, output: str, highlighted: Callable[[str], str]) -> str:
    code = f'<div class="example-code">{highlighted(block.cell.code)}</div>'
    code += _actions(t("Run"))
    if block.source == "folded":
        code = f"<details><summary>{t('Show the code')}</summary>{code}</details>"
    elif block.source == "hidden":
        if not output:
            return ""
        code = ""
    return (
        f'<div data-example="{escape(block.id)}" data-source="{block.source}">'
        f'{code}<div class="example-output">{output}</div></div>'
    )


def exercise(block: Exercise, highlighted: Callable[[str], str]) -> str:
    return (
        f'<div data-exercise="{escape(block.id)}">'
        f'<div class="example-code">{highlighted(block.starter.code)}</div>'
        f'{_actions(t("Run and check"))}<div class="example-output"></div>'
        f'<details class="solution"><summary>{t("Solution")}</summary>'
        f"{highlighted(block.solution.code)}</details></div>"
    )


def source_list(sources: Mapping[str, Source]) -> str:
    def item(name: str, source: Source) -> str:
        link = f' <a href="{escape(source.url)}">{escape(source.url)}</a>' if source.url else ""
        return f'<li id="source-{escape(name)}">{escape(source.citation)}{link}</li>'

    return f'<ol class="sources" lang="en">{"".join(map(item, sources, sources.values()))}</ol>'


def notice_list(notices: Iterable[tuple[str, str]]) -> str:
    """A folded licence text under each title."""
    items = "".join(
        f"<details><summary>{escape(title)}</summary><pre>{escape(text)}</pre></details>"
        for title, text in notices
    )
    return f'<div class="notices" lang="en">{items}</div>'


@functools.cache
def _pygments() -> "tuple[PythonLexer, HtmlFormatter[str]]":
    return PythonLexer(), HtmlFormatter(nowrap=True)


def highlighted_python(code: str) -> str:
    tokens = highlight(code, *_pygments())
    return f'<div class="highlight"><pre><code>{tokens}</code></pre></div>'
