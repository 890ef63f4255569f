"""Turn a checked page into Markdown in which tokens hold the places of finished HTML.

Markdown would mangle that HTML, so `Pieces` puts it in after the conversion, yet early enough for
titles and tables of contents to show their numbers.
"""

import re
from collections.abc import Callable

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor

from detcore.press.execution.jobs import Shown
from detcore.press.live.numbers import root_name
from detcore.press.pages import markup
from detcore.press.pages.blocks import Block, Example, Exercise, Lab, Listing, label
from detcore.press.pages.facts import Cited
from detcore.press.pages.formulas import mathml
from detcore.press.pages.manuscript import Manuscript, Sheet
from detcore.press.pages.page_data import page_data
from detcore.press.pages.reading import FRONT_MATTER, SPACED_NUMBER, TYPED, Page, Part
from detcore.press.subject import Notice
from detcore.wording import escape

_WHOLE_BLOCKS = ("<div data-ex", '<section class="lab"')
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

    def with_plain_blocks(self, html: str) -> str:
        """The page with only the open code of its blocks, which are most of its markup."""
        for piece in self.html:
            if piece.startswith(_WHOLE_BLOCKS) and piece.endswith(("</div></div>", "</section>")):
                html = html.replace(piece, markup.open_code(piece), 1)
        return html

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        md.ESCAPED_CHARS.append("$")
        md.postprocessors.register(self, "press_pieces", 1)

    def run(self, text: str) -> str:
        return _TOKEN.sub(lambda found: self.html[int(found[1] or found[2])], text)


def outline(page: Page) -> str:
    """Only the headings of a page that is not rendered, so that its title and anchors hold."""
    headings = (page.text[heading.start : heading.end] for heading in page.headings)
    kept = [*FRONT_MATTER.findall(page.text), *headings]
    return "\n\n".join(re.sub(r"\{\{.*?\}\}", "…", text) for text in kept)


class PageRenderer:
    """`root` is the relative address of the site's root, ending in a slash.

    `sources_url` is that of the page which lists the sources, if the book has one.
    """

    def __init__(
        self,
        sheet: Sheet,
        manuscript: Manuscript,
        pieces: Pieces,
        notices: Callable[[], list[Notice]],
        root: str,
        sources_url: str | None,
    ) -> None:
        self._sheet, self._page, self._manuscript = sheet, sheet.page, manuscript
        self._pieces, self._notices = pieces, notices
        self._root, self._sources_url = root, sources_url
        self._blocks = {block.part: block for block in sheet.blocks}

    def markdown(self) -> str:
        text, position, rendered = self._page.text, 0, []
        edits = [(part.start, part.end, self._part(part)) for part in self._page.parts]
        # Translations' titles share an anchor, like their other headings.
        if self._page.role == "book" and len(self._manuscript.settings.languages.codes) > 1:
            untitled = (h for h in self._page.headings if h.level == 1 and not h.id)
            edits += [(heading.end, heading.end, " {#title}") for heading in untitled]
        for start, end, replacement in sorted(edits):
            if start >= position:
                rendered += [text[position:start], replacement]
                position = end
        # No line may start with a mark that repeats the word before it.
        return ("".join(rendered) + text[position:]).replace(" \u0e46", "\u00a0\u0e46")

    def ending(self) -> str:
        """What follows the page's own content: the verify button, and the data for the shell."""
        examples = self._sheet.examples
        can_verify = examples and all(example.in_browser for example in examples)
        return (markup.verify() if can_verify else "") + page_data(self._sheet)

    def _part(self, part: Part) -> str:
        if block := self._blocks.get(part):
            return self._block(block)
        if part in self._page.refused_parts:  # nothing else may run it either
            return self._pieces.token(f"<code>{escape(part.text)}</code>") * (
                part.kind == "formula"
            )
        if part.kind == "formula":
            return self._pieces.token(mathml(part.text, self._text))
        if part.kind == "number":
            return self._number(part)
        if part.kind == "typed":
            return self._typed(part)
        if not (self._page.role == "book" and SPACED_NUMBER.search(part.text)):
            return part.text
        if part.kind == "fence":
            return SPACED_NUMBER.sub(lambda number: self._text(number["key"]), part.text)
        code = escape(part.text.strip("`").strip())
        code = SPACED_NUMBER.sub(lambda number: self._span(number["key"]), code)
        return self._pieces.token(f"<code>{code}</code>")

    def _block(self, block: Block) -> str:
        output = self._sheet.outputs.get(label(block), Shown()).html
        match block:
            case Example():
                stretches = markup.example(block, output)
            case Exercise():
                stretches = [markup.exercise(block)]
            case Lab():
                stretches = [output]
            case Listing(id="sources"):
                stretches = [markup.source_list(self._manuscript.sources)]
            case Listing():
                stretches = [markup.notice_list(self._notices())]
        text = "\n\n".join(
            stretch
            if isinstance(stretch, markup.Markdown)
            else self._pieces.token(stretch.replace('"@site/', f'"{self._root}'), is_block=True)
            for stretch in stretches
        )
        indent = block.part.text[: -len(block.part.text.lstrip(" \t>"))]
        return "\n".join(indent + line for line in f"\n{text}\n".split("\n"))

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
        if self._sources_url is None:
            return cited.source.url
        return f"{self._sources_url}#source-{cited.source_name}"

    def _span(self, key: str) -> str:
        return f'<span data-number="{escape(key)}" tabindex="0">{escape(self._text(key))}</span>'

    def _text(self, key: str) -> str:
        number = self._sheet.numbers.get(key)
        return number.text if number else _UNKNOWN
