"""What the build keeps of each page that MkDocs has written."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from detcore.press.faults import Fault, banner
from detcore.press.pages.reading import Page

_TOP_OF_CONTENT = re.compile(r"<article\b[^>]*>|<div[^>]*role=\"main\"[^>]*>")
_BANNER = re.compile(r"<!--draft-->.*?<!--/draft-->", re.DOTALL)
_ANCHOR = re.compile(r"""\s(?:id|name)=["']([^"']+)""")

Sections = list[tuple[str, str, str, str]]


@dataclass
class BuiltPage:
    """One file of the site. `language` is that of its part of the site, and maybe not its own."""

    page: Page | None
    site_path: str
    language: str
    title: str = ""
    addresses: list[tuple[str, str]] = field(default_factory=list)
    """The tag and address of each link and picture in its content, if those are to be checked."""
    anchors: set[str] | None = None
    is_outline: bool = False
    """Whether a draft of other pages wrote only its headings. Its `anchors` are then None."""
    sections: Sections = field(default_factory=list)
    shown_faults: Sequence[Fault] = ()

    @property
    def is_foreign(self) -> bool:
        return self.page is not None and self.page.language != self.language


def anchors_in(content: str) -> set[str]:
    return set(map(html.unescape, _ANCHOR.findall(content)))


def show_faults(site: Path, pages: Iterable[BuiltPage], faults: Sequence[Fault]) -> None:
    """Put a draft's faults at the top of every page, in place of any that it shows."""
    for built in pages:
        if list(built.shown_faults) == list(faults):
            continue
        file = site / built.site_path
        content = _BANNER.sub("", file.read_text(encoding="utf-8"), count=1)
        if faults and (top := _TOP_OF_CONTENT.search(content)):
            notice = banner(faults, built.page.file if built.page else "")
            content = (
                f"{content[: top.end()]}<!--draft-->{notice}<!--/draft-->{content[top.end() :]}"
            )
        file.write_bytes(content.encode())
        built.shown_faults = faults
