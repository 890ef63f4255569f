"""Check every link and picture of the built pages against the files and anchors of the site."""

import html
import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from urllib.parse import SplitResult, unquote, urlsplit

from detcore.press.faults import Fault, choose_from
from detcore.press.pages.reading import Page
from detcore.press.site.built import BuiltPage

_ADDRESS = re.compile(r"""<(\w+)\s(?:[^<>]*?\s)?(?:href|src)=(?:"([^"]*)"|'([^']*)')""")


def addresses_in(content: str) -> list[tuple[str, str]]:
    found = dict.fromkeys(_ADDRESS.findall(content))
    return [(tag, html.unescape(double or single)) for tag, double, single in found]


def broken_links(site: Path, pages: Mapping[str, BuiltPage]) -> Iterator[Fault]:
    """A fault for each link that points at nothing, and each thing loaded from another host."""
    for built in pages.values():
        for tag, address in built.addresses if built.page else ():
            try:
                url = urlsplit(address)
            except ValueError:
                url, wrong = urlsplit(""), [(f"`{address}` is not an address.", "Mend it.")]
            else:
                wrong = list(_wrong_with(tag, url, built.site_path, site, pages))
            for problem, mend in wrong:
                assert built.page
                lines = _lines_of(built.page, url)
                yield from (Fault(built.page.file, line, problem, mend) for line in lines)


def _wrong_with(
    tag: str, url: SplitResult, place: str, site: Path, pages: Mapping[str, BuiltPage]
) -> Iterator[tuple[str, str]]:
    if url.netloc and tag != "a":
        mend = "Put the file under docs/: the book must work with no network."
        yield f"`{url.geturl()}` is loaded from another host.", mend
    if url.scheme or url.netloc:
        return
    path = posixpath.join(posixpath.dirname(place), unquote(url.path)) if url.path else place
    is_folder = path.endswith(("/", ".")) or path == ""
    target = posixpath.normpath(posixpath.join(path, "index.html") if is_folder else path)
    if target in pages:
        anchor, anchors = unquote(url.fragment), pages[target].anchors
        if anchor and anchors is not None and anchor not in anchors:
            known = (name for name in anchors if not name.startswith("__"))
            problem = f"The link `{url.geturl()}` names an anchor that is not there."
            yield problem, choose_from(anchor, known)
    elif not _is_file_of(site, target):
        mend = "Give the path of a file under docs/, relative to this page."
        yield f"The link `{url.geturl()}` leads nowhere.", mend


def _is_file_of(site: Path, target: str) -> bool:
    """Spelt as on disk: a host would refuse a wrong capital that Windows lets pass."""
    file = site / target
    is_within = not target.startswith(("/", "../"))
    return is_within and file.is_file() and file.name in (one.name for one in file.parent.iterdir())


def _lines_of(page: Page, url: SplitResult) -> list[int]:
    """Find the link in the source, where its file may end in `.md` rather than `.html`."""
    name = re.escape(PurePosixPath(unquote(url.path)).stem)
    anchor = re.escape(f"#{unquote(url.fragment)}") if url.fragment else ""
    pattern = rf"""(?:\]\(|\]: +|=["'])[^\s()]*{name}[\w./]*{anchor}(?![\w-])"""
    return [page.line_at(found.start()) for found in re.finditer(pattern, page.prose)] or [1]
