"""Check every link and picture of the built pages against the files and anchors of the site."""

import functools
import html
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import SplitResult, unquote, urlsplit

from detcore.press.faults import choose_from
from detcore.press.memo import Memo
from detcore.press.pages.reading import Page

_ADDRESS = re.compile(r"""<(\w+)\s(?:[^<>]*?\s)?(?:href|src)=(?:"([^"]*)"|'([^']*)')""")
_ANCHOR = re.compile(r"""\s(?:id|name)=["']([^"']+)""")


@dataclass(frozen=True)
class BuiltPage:
    """A page, its path in the site, and its content without the theme round it."""

    page: Page
    site_path: str
    content: str


def refuse_broken_links(
    site: Path, built: Iterable[BuiltPage], memo: Memo, *, skip_anchors_in: Iterable[str] = ()
) -> None:
    """Record a fault on each page that points at nothing, or loads from another host."""
    files = {file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()}
    pages = {file for file in files if file.endswith(".html")} - set(skip_anchors_in)
    find_anchors = memo.remembering(_anchors, list[str])
    find_addresses = memo.remembering(_addresses, list[tuple[str, str]])

    @functools.cache
    def anchors(path: str) -> set[str]:
        return set(find_anchors((site / path).read_text(encoding="utf-8")))

    for one in built:
        for tag, address in find_addresses(one.content):
            try:
                url = urlsplit(address)
            except ValueError:
                _refuse(one.page, urlsplit(""), f"`{address}` is not an address.", "Mend it.")
                continue
            if url.netloc and tag != "a":
                mend = "Put the file under docs/: the book must work with no network."
                _refuse(one.page, url, f"`{address}` is loaded from another host.", mend)
            if url.scheme or url.netloc:
                continue
            path = posixpath.join(posixpath.dirname(one.site_path), unquote(url.path))
            target = posixpath.normpath(path) if url.path else one.site_path
            anchor = unquote(url.fragment)
            if target not in files:
                mend = "Give the path of a file under docs/, relative to this page."
                _refuse(one.page, url, f"The link `{address}` leads nowhere.", mend)
            elif anchor and target in pages and anchor not in anchors(target):
                known = (name for name in anchors(target) if not name.startswith("__"))
                problem = f"The link `{address}` names an anchor that is not there."
                _refuse(one.page, url, problem, choose_from(anchor, known))


def _anchors(content: str) -> list[str]:
    return list(map(html.unescape, _ANCHOR.findall(content)))


def _addresses(content: str) -> list[tuple[str, str]]:
    found = dict.fromkeys(_ADDRESS.findall(content))
    return [(tag, html.unescape(double or single)) for tag, double, single in found]


def _refuse(page: Page, url: SplitResult, problem: str, mend: str) -> None:
    """Find the link in the source, where its file may end in `.md` rather than `.html`."""
    name = re.escape(PurePosixPath(unquote(url.path)).stem)
    anchor = re.escape(f"#{unquote(url.fragment)}") if url.fragment else ""
    pattern = rf"""(?:\]\(|\]: +|=["'])[^\s()]*{name}[\w./]*{anchor}(?![\w-])"""
    for position in [found.start() for found in re.finditer(pattern, page.prose)] or [0]:
        page.refuse(page.line_at(position), problem, mend)
