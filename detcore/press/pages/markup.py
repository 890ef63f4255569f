"""The HTML of a page's blocks, in the language in force. The shell in `press/shell/` drives it."""

import functools
import html
import re
from collections.abc import Iterable, Mapping

from markdown_exec import code_block
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from detcore.press.pages.blocks import Example, Exercise
from detcore.press.pages.facts import Source
from detcore.press.subject import Notice
from detcore.wording import escape, t

_HIDE = "markdown-exec: hide"
_PRINTED = re.compile(r'<pre class="printed">(.*?)</pre>', re.DOTALL)
_CODE = re.compile(r"<pre><code>.*?</code></pre>", re.DOTALL)
_COLOURING = re.compile(r"</?span[^>]*>")
_OUTPUT = "\0"  # holds the output's place until the block is laid out


class Markdown(str):
    """Part of a block that the page's own Markdown conversion is to turn into HTML."""


def is_editable(block: Example) -> bool:
    """An editor would have to show the lines that the author hid."""
    return block.in_browser and _HIDE not in block.cell.code


def verify() -> str:
    button = _button("verify", t("Check this page's numbers"))
    return f'<div class="verify">{button}<div class="verify-report" role="status"></div></div>'


def example(block: Example, output: str) -> list[str]:
    """The block as stretches of HTML and, where its options ask for that, of `Markdown`."""
    if block.source == "hidden" and not output:
        return []
    shown = "\n".join(line for line in block.cell.code.split("\n") if _HIDE not in line)
    if is_editable(block):
        code = f'<div class="example-code">{_highlighted(shown)}</div>{_actions(t("Run"))}'
    else:
        code = f'<div class="example-listing">{_highlighted(shown)}</div>'
    if not block.in_browser:
        note = t("This ran when the book was built. It cannot run in the browser.")
        code += f'<p class="example-note">{escape(note)}</p>'
    laid_out = _laid_out(block, code, f'<div class="example-output">{_OUTPUT}</div>', bool(output))
    opening = f'<div data-example="{escape(block.id)}" data-source="{block.source}">'
    before, _, after = f"{opening}{laid_out}</div>".partition(_OUTPUT)
    if not (block.result or block.prints_markdown):
        return [before + output + after]
    stretches = _PRINTED.split(before + output + after)
    for at, printed in enumerate(map(html.unescape, stretches[1::2])):
        text = code_block(block.result, printed) if block.result else printed
        stretches[2 * at + 1] = Markdown(text)
    return stretches


def exercise(block: Exercise) -> str:
    return (
        f'<div data-exercise="{escape(block.id)}">'
        f'<div class="example-code">{_highlighted(block.starter.code)}</div>'
        f'{_actions(t("Run and check"))}<div class="example-output"></div>'
        f'<details class="solution"><summary>{escape(t("Solution"))}</summary>'
        f"{_highlighted(block.solution.code)}</details></div>"
    )


def open_code(block: str) -> str:
    """The listing in a block's HTML, without its colours, unless it is folded away."""
    code = _CODE.search(block.partition("<details")[0])
    return _COLOURING.sub("", code[0]) if code else ""


def source_list(sources: Mapping[str, Source]) -> str:
    def item(name: str, source: Source) -> str:
        link = f' <a href="{escape(source.url)}">{escape(source.url)}</a>' if source.url else ""
        return f'<li id="source-{escape(name)}">{escape(source.citation)}{link}</li>'

    return f'<ol class="sources" lang="en">{"".join(map(item, sources, sources.values()))}</ol>'


def notice_list(notices: Iterable[Notice]) -> str:
    """A folded licence text under each title."""
    items = "".join(
        f"<details><summary>{escape(one.title)}</summary><pre>{escape(one.text)}</pre></details>"
        for one in notices
    )
    return f'<div class="notices" lang="en">{items}</div>'


def _laid_out(block: Example, code: str, output: str, has_output: bool) -> str:
    match block.source:
        case "hidden":
            return output
        case "below":
            return output + code
        case "folded":
            summary = t("Show the code") if has_output else t("Show the calculation")
            return f"<details><summary>{escape(summary)}</summary>{code}</details>{output}"
        case "tabbed-left" | "tabbed-right":
            titles = [title.replace("\\|", "|") for title in block.tabs]
            tabs = list(zip(titles or [t("Code"), t("Result")], [code, output], strict=True))
            return _tabs(block.id, tabs if block.source == "tabbed-left" else tabs[::-1])
    return code + output


def _tabs(group: str, tabs: list[tuple[str, str]]) -> str:
    """Radio buttons choose the panel, so they work with no script and in any theme."""
    labels = "".join(
        f'<label><input type="radio" name="tabs-{escape(group)}"{" checked" * (at == 0)}>'
        f"{escape(title)}</label>"
        for at, (title, _) in enumerate(tabs)
    )
    panels = "".join(f'<div class="example-tab">{panel}</div>' for _, panel in tabs)
    return f'<div class="example-tabs">{labels}</div>{panels}'


def _button(action: str, words: str) -> str:
    return f'<button type="button" data-action="{action}" hidden>{escape(words)}</button>'


def _actions(run: str) -> str:
    buttons = _button("run", run) + _button("stop", t("Stop")) + _button("reset", t("Reset"))
    return f'<div class="example-actions">{buttons}</div>'


@functools.lru_cache(maxsize=1024)  # every language shows the same code
def _highlighted(code: str) -> str:
    return f'<div class="highlight"><pre><code>{highlight(code, *_pygments())}</code></pre></div>'


@functools.cache
def _pygments() -> "tuple[PythonLexer, HtmlFormatter[str]]":
    return PythonLexer(), HtmlFormatter(nowrap=True)
