"""The search index: each language's prose, by section, read from the built pages.

Some scripts have no spaces between words, so there is no word list. The browser looks for
substrings, which finds any word in any language. The index is a script, to load from disk too.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path

from detcore.press.site.built import BuiltPage, Sections

# Drawings are most of a page's markup, and cutting them out is far quicker than parsing them.
_DRAWING = re.compile(r"<svg\b(?:[^<]++|<(?!/?svg\b))*+</svg>")

_HEADINGS = {"h1", "h2", "h3", "h4"}
_INLINE_TAGS = {"a", "abbr", "b", "code", "em", "i", "kbd", "mark", "span", "strong", "sub", "sup"}
_SKIPPED_TAGS = {"button", "form", "math", "pre", "script", "style", "svg"}
_SKIPPED_CLASSES = {"fact-source", "headerlink"}
_SKIPPED_ATTRIBUTES = {"data-example", "data-exercise", "data-lab", "data-search-exclude"}


@dataclass
class Section:
    """A heading and the prose under it. The page's title has no anchor."""

    anchor: str = ""
    heading: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)


class _SectionReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.sections = [Section()]
        self._pieces = self.sections[0].text
        self._skipped_tag = ""
        self._skipped_depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if self._skipped_depth:
            self._skipped_depth += tag == self._skipped_tag
        elif _is_skipped(tag, attributes):
            self._skipped_tag, self._skipped_depth = tag, 1
        elif tag in _HEADINGS:
            if tag != "h1":
                self.sections.append(Section(attributes.get("id", "")))
            self._pieces = self.sections[-1].heading
        elif tag not in _INLINE_TAGS:
            self._pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._skipped_depth:
            self._skipped_depth -= tag == self._skipped_tag
        elif tag in _HEADINGS:
            self._pieces = self.sections[-1].text
        elif tag not in _INLINE_TAGS:
            self._pieces.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._skipped_depth:
            self._pieces.append(data)


def _is_skipped(tag: str, attributes: dict[str, str]) -> bool:
    return (
        tag in _SKIPPED_TAGS
        or not _SKIPPED_ATTRIBUTES.isdisjoint(attributes)
        or not _SKIPPED_CLASSES.isdisjoint(attributes.get("class", "").split())
    )


def _joined(pieces: list[str]) -> str:
    return " ".join("".join(pieces).split())


def read_sections(article: str) -> Sections:
    """(anchor, heading, prose) for each section, without code, labs, drawings or formulas.

    >>> read_sections('<h1>Boxes</h1><h2 id="iou">IoU</h2><p>An <em>over</em>lap.</p><pre>x</pre>')
    [('', 'Boxes', ''), ('iou', 'IoU', 'An overlap.')]
    """
    reader = _SectionReader()
    reader.feed(_DRAWING.sub("", article))
    reader.close()
    return [(part.anchor, _joined(part.heading), _joined(part.text)) for part in reader.sections]


def write_indexes(site_dir: Path, pages: Iterable[BuiltPage], languages: Iterable[str]) -> None:
    """Write `assets/search/LANGUAGE.js`, which `shell/page/search/` loads at a first search."""
    folder = site_dir / "assets" / "search"
    folder.mkdir(parents=True, exist_ok=True)
    in_order = sorted(pages, key=lambda page: page.site_path)
    for language in languages:
        listed = [
            {
                "url": page.site_path,
                "title": page.sections[0][1] or page.title,
                "isForeign": page.is_foreign,
                "sections": page.sections,
            }
            for page in in_order
            if page.language == language
        ]
        index = json.dumps(listed, ensure_ascii=False, separators=(",", ":"))
        (folder / f"{language}.js").write_bytes(f"var handbookSearchIndex = {index};\n".encode())
