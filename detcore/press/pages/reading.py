"""Read a Markdown page and find its parts: headings, fences, directives, formulas and numbers."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from detcore.press.faults import Fault
from detcore.wording import ENGLISH

_KEY = r"[^\W\d]\w*(?:\.[\w-]+)*(?::[^\s{}]+)?"
NUMBER = re.compile(rf"\{{\{{ *(?P<key>{_KEY}) *\}}\}}")
# TeX and code have double braces of their own, so there the spaces are required.
SPACED_NUMBER = re.compile(rf"\{{\{{ +(?P<key>{_KEY}) +\}}\}}")
TYPED = re.compile(r'\{\{ *typed +"(?P<text>[^"\n]{1,24})" +"(?P<reason>[^"\n]{4,})" *\}\}')
FENCE = re.compile(
    r"^(?P<indent>[ \t>]*)(?P<mark>`{3,}(?!`)|~{3,}(?!~))(?P<header>[^`\n]*)\n"
    r"(?P<body>(?:.*\n)*?)[ \t>]*(?P=mark)[ \t]*$",
    re.MULTILINE,
)
DIRECTIVE = re.compile(
    r"^(?P<indent>[ \t]*)\{\{ *(?:(?P<kind>lab|exercise) +(?P<name>[\w-]+)"
    r"|(?P<list>sources|notices)) *\}\}[ \t]*$",
    re.MULTILINE,
)
LINK = re.compile(
    r"(?P<image>!?)\[(?P<text>[^\[\]]*)\]\(\s*<?(?P<url>[^\s)>]*)>?(?P<title>[^)]*)\)"
)
EXAMPLE_HEADER = r"""py(?:thon)? .*\bexec=(?!["'](?:no|off|false|0)["'])"""
FRONT_MATTER = re.compile(r"\A---[ \t]*\n.*?\n---[ \t]*\n", re.DOTALL)
HTML_TAG = re.compile(r"</?[A-Za-z][\w-]*(?:\s[^<>]*)?/?>")

_IN_PARAGRAPH = r"(?:(?!\n[ \t]*\n).)"
_INLINE = re.compile(
    r"(?P<comment><!--.*?-->)"
    rf"|(?P<code>(?<![\\`])(?P<ticks>`+)(?!`){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`))"
    rf"|(?P<formula>(?<!\\)\$\${_IN_PARAGRAPH}+?\$\$"
    rf"|(?<![\\$])\$(?![\s$])(?:(?![$`]){_IN_PARAGRAPH})+(?<![\s\\])\$(?!\d))"
    r"|(?P<braces>\{\{[^\n]*?(?:\}\}|$))",
    re.DOTALL | re.MULTILINE,
)
_HEADING = re.compile(r"^(?P<level>#{1,6})(?P<title>.*)$", re.MULTILINE)
_UNDERLINED_HEADING = re.compile(r"(?:\A|(?<=\n\n))\S.*\n(?:=+|-+)[ \t]*$", re.MULTILINE)
_HEADING_ID = re.compile(r"\{:? *#([\w-]+)[^{}]*\}\s*$")
_LONE_FENCE_MARK = re.compile(r"^[ \t>]*(?:```|~~~)", re.MULTILINE)

Kind = Literal["fence", "directive", "code", "formula", "number", "typed"]
# Where a number stands: "label" (a heading or link) can hold no link, "plain" no markup at all,
# and "inside" is within a fence, a formula or inline code, which is rendered as a whole.
Place = Literal["prose", "label", "plain", "inside"]
# A "book" page is held to every rule. A "manual" page may type digits, and needs no translation.
# An "other" page is part of a site that the engine was added to, and is left alone.
Role = Literal["book", "manual", "other"]


@dataclass(frozen=True)
class Part:
    """A stretch of the page that the build replaces or checks. A number's `text` is its key."""

    kind: Kind
    text: str
    start: int
    end: int
    line: int
    place: Place = "prose"


@dataclass(frozen=True)
class Heading:
    level: int
    id: str
    start: int
    end: int
    line: int


@dataclass
class Page:
    """One Markdown file. `prose` is `text` with every part blanked out, position for position."""

    path: str
    text: str
    name: str = ""
    """What the page's translations have in common, such as `chapters/06-suppression`."""
    language: str = ENGLISH
    role: Role = "book"
    folder: str = "docs"
    untranslated: tuple[str, ...] = ()
    prose: str = ""
    parts: list[Part] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    refused_parts: tuple[Part, ...] = ()

    @property
    def file(self) -> str:
        return f"{self.folder}/{self.path}"

    def of_kind(self, *kinds: Kind) -> list[Part]:
        return [part for part in self.parts if part.kind in kinds]

    def line_at(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1

    def section_at(self, position: int) -> int:
        """How many headings start at or before this position."""
        return bisect_right(self.headings, position, key=lambda heading: heading.start)

    def refuse(self, line: int, problem: str, mend: str, detail: str = "") -> None:
        self.faults.append(Fault(self.file, line, problem, mend, detail))


def parse_page(page: Page) -> Page:
    """Fill in the page's parts and headings from its text."""
    page.prose = page.text
    _take(page, "fence", FENCE)
    for lone in _LONE_FENCE_MARK.finditer(page.prose):
        mend = "End it with a line that holds the same marks and nothing else."
        page.refuse(page.line_at(lone.start()), "This fence is never closed.", mend)
    page.prose = _INLINE.sub(lambda found: _take_literal(page, found), page.prose)
    _take(page, "directive", DIRECTIVE)
    _find_headings(page)
    page.prose = _INLINE.sub(lambda found: _take_braces(page, found), page.prose)
    if page.role == "book":
        page.parts += _numbers_inside(page, page.of_kind("fence", "code", "formula"))
    else:  # The manual shows the syntax itself, so its code is left as typed.
        page.parts += _numbers_inside(page, page.of_kind("formula"))
    page.parts.sort(key=lambda part: part.start)
    return page


def blank(found: re.Match[str]) -> str:
    """As many spaces as the match has characters, with its line breaks kept."""
    return "\n".join(" " * len(line) for line in found[0].split("\n"))


def _take(page: Page, kind: Kind, pattern: re.Pattern[str]) -> None:
    page.prose = pattern.sub(lambda found: _add(page, kind, found[0], found), page.prose)


def _add(page: Page, kind: Kind, text: str, found: re.Match[str], place: Place = "prose") -> str:
    page.parts.append(Part(kind, text, *found.span(), page.line_at(found.start()), place))
    return blank(found)


def _take_literal(page: Page, found: re.Match[str]) -> str:
    if found["code"] or found["formula"]:
        return _add(page, "code" if found["code"] else "formula", found[0], found)
    return blank(found) if found["comment"] else found[0]


def _take_braces(page: Page, found: re.Match[str]) -> str:
    if not found["braces"]:
        return found[0]
    place = _place_of(page, found.start())
    if number := NUMBER.fullmatch(found[0]):
        return _add(page, "number", number["key"], found, place)
    if TYPED.fullmatch(found[0]):
        return _add(page, "typed", found[0], found, place)
    page.refuse(
        page.line_at(found.start()),
        f"`{found[0]}` is not understood.",
        "Write a dotted name and an optional format, as in `{{ result.recall:.0% }}`, and do any "
        "arithmetic in the example. `{{ lab NAME }}` and `{{ exercise NAME }}` stand alone on a "
        'line. A label with digits is `{{ typed "1080p" "why it is not a result" }}`.',
    )
    return blank(found)


def _place_of(page: Page, position: int) -> Place:
    front_matter = FRONT_MATTER.match(page.prose)
    if front_matter and position < front_matter.end():
        return "plain"
    paragraph = page.prose.rfind("\n\n", 0, position) + 1
    for pattern in (HTML_TAG, LINK):
        around = (found for found in pattern.finditer(page.prose, paragraph))
        found = next((found for found in around if found.end() > position), None)
        if found and found.start() < position:
            is_link_text = pattern is LINK and not found["image"] and position < found.end("text")
            return "label" if is_link_text else "plain"
    in_heading = any(heading.start <= position < heading.end for heading in page.headings)
    return "label" if in_heading else "prose"


def _find_headings(page: Page) -> None:
    body = FRONT_MATTER.sub(blank, page.prose)
    for found in _HEADING.finditer(body):
        named = _HEADING_ID.search(found["title"])
        level, line = len(found["level"]), page.line_at(found.start())
        page.headings.append(Heading(level, named[1] if named else "", *found.span(), line))
    for found in _UNDERLINED_HEADING.finditer(body) if page.role == "book" else ():
        mend = "Write it as `## Title {#id}`, or leave a blank line above the rule."
        page.refuse(page.line_at(found.start()), "This heading is underlined.", mend)


def _numbers_inside(page: Page, parts: list[Part]) -> Iterator[Part]:
    for part in parts:
        if part.kind == "fence" and "exec=" in part.text.partition("\n")[0]:
            continue
        for found in SPACED_NUMBER.finditer(page.text, part.start, part.end):
            yield Part("number", found["key"], *found.span(), page.line_at(found.start()), "inside")
