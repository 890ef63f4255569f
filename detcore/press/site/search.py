"""The search index: each language's prose, by section, read from the built pages.

Thai has no spaces between words, so there is no word list. The browser looks for substrings in
this text, which finds any word in either language. The index is a script, to load from disk too.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path
from typing import TypedDict

_ARTICLE = re.compile(r"<article\b.*</article>", re.DOTALL)
# Drawings are most of a page's markup, and cutting them out is far quicker than parsing them.
_DRAWING = re.compile(r"<svg\b(?:[^<]++|<(?!/?svg\b))*+</svg>")
_ENGLISH_ONLY_NOTE = '<p class="english-only">'  # from the theme's partials/content.html

_HEADINGS = {"h1", "h2", "h3", "h4"}
_INLINE_TAGS = {"a", "abbr", "b", "code", "em", "i", "kbd", "mark", "span", "strong", "sub", "sup"}
_SKIPPED_TAGS = {"button", "form", "math", "pre", "script", "style", "svg"}
_SKIPPED_CLASSES = {"draft-faults", "english-only", "fact-source", "headerlink", "verify"}
_SKIPPED_ATTRIBUTES = {"data-example", "data-exercise", "data-lab", "data-search-exclude"}

Sections = list[tuple[str, str, str]]


@dataclass
class Section:
    """A heading and the prose under it. The page's title has no anchor."""

    anchor: str = ""
    heading: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)


class IndexedPage(TypedDict):
    """One page as `detcore/press/shell/page/search/ranking.ts` reads it."""

    url: str
    title: str
    isEnglishOnly: bool
    sections: Sections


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


def build_indexes(
    site_dir: Path, read: Callable[[str], Sections]
) -> dict[Language, list[IndexedPage]]:
    """Every page of a built site, once, in the index of the language whose folder it is in."""
    indexes: dict[Language, list[IndexedPage]] = {language: [] for language in LANGUAGES}
    for url in sorted(path.relative_to(site_dir).as_posix() for path in site_dir.rglob("*.html")):
        article = _ARTICLE.search((site_dir / url).read_text(encoding="utf-8"))
        if article is None or Path(url).name == "404.html":
            continue
        language: Language = "th" if url.startswith("th/") else "en"
        sections = read(article.group())
        indexes[language].append(
            {
                "url": url,
                "title": sections[0][1],
                "isEnglishOnly": _ENGLISH_ONLY_NOTE in article.group(),
                "sections": sections,
            }
        )
    return indexes


def write_indexes(site_dir: Path, read: Callable[[str], Sections] = read_sections) -> None:
    """Write `assets/search/LANGUAGE.js`, which a page loads when its reader first searches."""
    folder = site_dir / "assets" / "search"
    folder.mkdir(parents=True, exist_ok=True)
    for language, pages in build_indexes(site_dir, read).items():
        index = json.dumps(pages, ensure_ascii=False, separators=(",", ":"))
        (folder / f"{language}.js").write_bytes(f"var handbookSearchIndex = {index};\n".encode())
