"""Turn a checked page into Markdown in which tokens hold the places of finished HTML.

Markdown would mangle that HTML, so `Pieces` puts it in after the conversion, yet early enough for
titles and tables of contents to show their numbers.
"""

import json
import posixpath
import re
from collections.abc import Callable
from typing import Any

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor

from detcore.handbook import markup
from detcore.press.live.numbers import root_name
from detcore.press.memo import Memo
from detcore.press.pages.blocks import Block, Example, Exercise, Lab, Listing, label
from detcore.press.pages.facts import Cited
from detcore.press.pages.formulas import mathml
from detcore.press.pages.manuscript import Manuscript, Sheet
from detcore.press.pages.reading import FRONT_MATTER, SPACED_NUMBER, TYPED, Page, Part
from detcore.press.pages.resolving import Computed
from detcore.wording import InputError, escape, localise

_UNKNOWN = "??"
_TOKEN = re.compile(r"<p>\ue000b(\d+)\ue001</p>|\ue000[bi](\d+)\ue001")


class Pieces(Extension, Postprocessor):
    """A Markdown extension that swaps the current page's tokens for their HTML."""

    def __init__(self) -> None:
        super().__init__()
        self.html: list[str] = []

    def token(self, html: str, *, is_block: bool = False) -> str:
        self.html.append(html)
        return f"\ue000{'b' if is_block else 'i'}{len(self.html) - 1}\ue001"

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        md.ESCAPED_CHARS.append("$")
        md.postprocessors.register(self, "handbook_pieces", 1)

    def run(self, text: str) -> str:
        return _TOKEN.sub(lambda found: self.html[int(found[1] or found[2])], text)


def outline(page: Page) -> str:
    """Only the headings of a page that is not rendered, so that its title and anchors hold."""
    headings = (page.text[heading.start : heading.end] for heading in page.headings)
    kept = [*FRONT_MATTER.findall(page.text), *headings]
    return "\n\n".join(re.sub(r"\{\{.*?\}\}", "…", text) for text in kept)


class PageRenderer:
    """`root` is the relative address of the site's root, ending in a slash."""

    def __init__(
        self,
        sheet: Sheet,
        manuscript: Manuscript,
        pieces: Pieces,
        memo: Memo,
        notices: Callable[[], str],
        root: str,
    ) -> None:
        self._sheet, self._page = sheet, sheet.page
        self._manuscript, self._pieces, self._notices, self._root = (
            manuscript,
            pieces,
            notices,
            root,
        )
        self._highlighted = memo.remembering(markup.highlighted_python, str)
        self._blocks = {block.part: block for block in sheet.blocks}

    def markdown(self) -> str:
        text, position, rendered = self._page.text, 0, []
        edits = [(part.start, part.end, self._part(part)) for part in self._page.parts]
        if self._page.is_bilingual:  # twins' titles share an anchor, like their other headings
            untitled = (h for h in self._page.headings if h.level == 1 and not h.id)
            edits += [(heading.end, heading.end, " {#title}") for heading in untitled]
        for start, end, replacement in sorted(edits):
            if start >= position:
                rendered += [text[position:start], replacement]
                position = end
        # A line of Thai must not start with the mark that repeats the word before it.
        return ("".join(rendered) + text[position:]).replace(" ๆ", "\u00a0ๆ")

    def ending(self) -> str:
        """What follows the page's own content: the verify button, and the data for the shell."""
        sheet = self._sheet
        data = {
            "page": self._page.name,
            "language": self._page.language,
            "root": self._root,
            "cells": [
                {"id": example.id, "source": example.source, **vars(example.cell)}
                for example in sheet.examples
            ],
            "numbers": {key: self._describe(key, number) for key, number in sheet.numbers.items()},
            "exercises": {
                block.id: {"starter": block.starter.code, "check": block.check.code}
                for block in sheet.blocks
                if isinstance(block, Exercise)
            },
        }
        encoded = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
        verify = self._finish(markup.VERIFY) if sheet.examples else ""
        return f'{verify}<script type="application/json" id="page-data">{encoded}</script>'

    def _describe(self, key: str, number: Computed | Cited) -> dict[str, Any]:
        described = {"text": self._text(key), "expression": key}
        if isinstance(number, Cited):
            origin = {"citation": number.source.citation, "url": number.source.url}
            return {"kind": "fact", **described, **origin, "where": number.where}
        kind = "setting" if root_name(key) == "settings" else "computed"
        return {"kind": kind, **described, **vars(number.origin)}

    def _part(self, part: Part) -> str:
        if block := self._blocks.get(part):
            return self._block(block)
        if part.kind == "formula":
            return self._formula(part)
        if part.kind == "number":
            return self._number(part)
        if part.kind == "typed":
            return self._typed(part)
        if part.kind == "directive" or "exec=" in part.text.partition("\n")[0]:
            return "" if part.kind != "code" else part.text  # refused: it must not run
        if not (self._page.is_bilingual and SPACED_NUMBER.search(part.text)):
            return part.text
        if part.kind == "fence":
            return SPACED_NUMBER.sub(lambda number: self._text(number["key"]), part.text)
        code = escape(part.text.strip("`").strip())
        code = SPACED_NUMBER.sub(lambda number: self._span(number["key"]), code)
        return self._pieces.token(f"<code>{code}</code>")

    def _block(self, block: Block) -> str:
        output = self._sheet.outputs.get(label(block), "")
        match block:
            case Example():
                html = markup.example(block, output, self._highlighted)
            case Exercise():
                html = markup.exercise(block, self._highlighted)
            case Lab():
                html = output
            case Listing(id="sources"):
                html = markup.source_list(self._manuscript.sources)
            case Listing():
                html = self._notices()
        token = self._pieces.token(self._finish(html), is_block=True)
        indent = block.part.text[: -len(block.part.text.lstrip(" \t>"))]
        # An example stays a fence, which markdown-exec hands to our formatter.
        lines = ['```python exec="on"', token, "```"] if isinstance(block, Example) else [token]
        return "\n".join(indent + line for line in ["", *lines, ""])

    def _formula(self, part: Part) -> str:
        try:
            html = mathml(part.text, self._text)
        except InputError as error:
            mend = "Mend its TeX. Write a dollar sign that starts no formula as `\\$`."
            self._page.refuse(part.line, f"This formula cannot be drawn: {error}.", mend)
            html = f"<code>{escape(part.text)}</code>"
        return self._pieces.token(html)

    def _number(self, part: Part) -> str:
        key, number = part.text, self._sheet.numbers.get(part.text)
        if part.place in ("plain", "inside"):
            return self._text(key).replace('"', "&quot;")
        html = self._span(key)
        if (
            isinstance(number, Cited)
            and part.place == "prose"
            and (url := self._source_url(number))
        ):
            link = f'<a class="citation" href="{escape(url)}"'
            if root_name(key) == "cite":
                html = f'{link} data-number="{escape(key)}">{escape(number.text)}</a>'
            else:
                place = list(self._manuscript.sources).index(number.source_name) + 1
                link += f' title="{escape(number.source.short)}">[{place}]</a>'
                html += f'<sup class="fact-source">{link}</sup>'
        return self._pieces.token(html)

    def _typed(self, part: Part) -> str:
        typed = TYPED.fullmatch(part.text)
        assert typed
        if part.place == "plain":
            return typed["text"]
        html = (
            f'<span class="typed" title="{escape(typed["reason"])}">{escape(typed["text"])}</span>'
        )
        return self._pieces.token(html)

    def _source_url(self, cited: Cited) -> str:
        for page in self._manuscript.pages.values():
            if any(part.text.strip("{} \t") == "sources" for part in page.of_kind("directive")):
                here = posixpath.dirname(f"/{self._page.name}")
                return f"{posixpath.relpath(f'/{page.name}', here)}.html#source-{cited.source_name}"
        return cited.source.url

    def _span(self, key: str) -> str:
        return f'<span data-number="{escape(key)}" tabindex="0">{escape(self._text(key))}</span>'

    def _text(self, key: str) -> str:
        number = self._sheet.numbers.get(key)
        return localise(number.text, self._page.language) if number else _UNKNOWN

    def _finish(self, html: str) -> str:
        return localise(html, self._page.language).replace('"@site/', f'"{self._root}')
