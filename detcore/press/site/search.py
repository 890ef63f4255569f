"""The search index: each language's prose and open code, by section, read from the built pages.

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
from detcore.wording import InputError

SYNONYMS = "synonyms.txt"  # in the folder of pages

# Drawings are most of a page's markup, and cutting them out is far quicker than parsing them.
_DRAWING = re.compile(r"<svg\b(?:[^<]++|<(?!/?svg\b))*+</svg>")

_HEADINGS = {"h1", "h2", "h3", "h4"}
_INLINE_TAGS = {"a", "abbr", "b", "code", "em", "i", "kbd", "mark", "span", "strong", "sub", "sup"}
_SKIPPED_TAGS = {"button", "form", "math", "script", "style", "svg"}
_SKIPPED_CLASSES = {"fact-source", "headerlink", "notices"}
_SKIPPED_ATTRIBUTES = {"data-example", "data-exercise", "data-lab", "data-search-exclude"}


@dataclass
class Section:
    """A heading and the prose and code under it. The page's title has no anchor."""

    anchor: str = ""
    heading: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)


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
        elif tag == "pre":
            self._pieces = self.sections[-1].code
            self._pieces.append(" ")
        elif tag not in _INLINE_TAGS:
            self._pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._skipped_depth:
            self._skipped_depth -= tag == self._skipped_tag
        elif tag in _HEADINGS or tag == "pre":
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
    """(anchor, heading, prose, code) for each section, without labs, drawings or formulas.

    >>> read_sections('<h1>Boxes</h1><h2 id="iou">IoU</h2><p>An <em>over</em>lap.</p><pre>x</pre>')
    [('', 'Boxes', '', ''), ('iou', 'IoU', 'An overlap.', 'x')]
    """
    reader = _SectionReader()
    reader.feed(_DRAWING.sub("", article))
    reader.close()
    return [
        (part.anchor, _joined(part.heading), _joined(part.text), _joined(part.code))
        for part in reader.sections
    ]


def read_synonyms(docs: Path) -> list[list[str]]:
    """The book's own words for one thing, in any of its languages: a line, with commas between."""
    file = docs / SYNONYMS
    try:
        lines = file.read_text(encoding="utf-8-sig").splitlines() if file.is_file() else []
    except UnicodeDecodeError:
        raise InputError(f"{file} is not UTF-8. Save it as UTF-8") from None
    listed = (line.split(",") for line in lines if line.strip() and line.lstrip()[0] != "#")
    return [[word.strip() for word in words if word.strip()] for words in listed]


def write_indexes(
    site_dir: Path, pages: Iterable[BuiltPage], languages: Iterable[str], synonyms: list[list[str]]
) -> None:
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
                "isManual": page.page is not None and page.page.role == "manual",
                "sections": page.sections,
            }
            for page in in_order
            if page.language == language
        ]
        content = {"pages": listed, "synonyms": synonyms}
        index = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
        (folder / f"{language}.js").write_bytes(f"var handbookSearchIndex = {index};\n".encode())
