"""Seal a built site as one release, so that no reader gets a mix of old and new files.

Every page names its release and asks for its scripts and styles by content, which gets past HTTP
caches. `release.json` lists each file with its hash, and `sw.js` serves exactly those files to a
reader who has saved the book. The browser's half is in `detcore/press/shell/offline/`.
"""

import hashlib
import json
import posixpath
import re
from pathlib import Path
from typing import TypedDict

import msgspec

from detcore.press.runtime.payloads import LARGE, SITE_FOLDER
from detcore.wording import InputError

RELEASE = "release.json"
WORKER_BUNDLE = "assets/service-worker.js"
_SEAL = [RELEASE, "sw.js"]

_SCRIPT_OR_STYLE = re.compile(
    r'(<(?:script|link)\b[^>]*?\b(?:src|href)=")([^":?]+\.(?:js|css))(?:\?v=\w+)?"'
)
_END_OF_HEAD = re.compile(r'(?:<meta name="release" content="\w+">)?</head>')
# No page asks for these, and some hosts refuse to serve dotfiles. Large payloads come on request.
_NOT_SAVED = re.compile(
    rf"(^|/)\.|\.map$|^(sitemap\.xml(\.gz)?|release\.json|sw\.js|CNAME|{WORKER_BUNDLE})$"
    rf"|^{SITE_FOLDER}/{LARGE}"
)


class ReleaseFile(TypedDict):
    size: int
    sha256: str


class _Listing(msgspec.Struct):
    """`others` are the files that a reader's saved copy has no need of."""

    files: dict[str, ReleaseFile]
    others: tuple[str, ...] = (*_SEAL, WORKER_BUNDLE, "sitemap.xml")


def refuse_taken_names(site_dir: Path) -> None:
    for name in (name for name in _SEAL if (site_dir / name).exists()):
        raise InputError(f"it needs the name {name}, so give your own file another.")


def seal_release(site_dir: Path) -> None:
    """Stamp the pages, then write `release.json` and `sw.js`. The last step of a build.

    Sealing the same content again changes nothing.
    """
    files_in = (path.relative_to(site_dir) for path in site_dir.rglob("*") if path.is_file())
    everything = sorted(
        {path.as_posix() for path in files_in if path.parts[0][0] != "."} | {*_SEAL}
    )
    names = [name for name in everything if not _NOT_SAVED.search(name)]
    pages = {
        name: _END_OF_HEAD.sub("</head>", (site_dir / name).read_text(encoding="utf-8"), count=1)
        for name in names
        if name.endswith(".html")
    }
    files = {name: _describe((site_dir / name).read_bytes()) for name in names if name not in pages}
    pages = {name: _with_versions(page, name, files) for name, page in pages.items()}
    worker = (site_dir / WORKER_BUNDLE).read_text(encoding="utf-8")
    release_id = _describe(json.dumps([files, pages, worker]).encode())["sha256"][:16]

    stamp = f'<meta name="release" content="{release_id}"></head>'
    for name, page in pages.items():
        content = page.replace("</head>", stamp, 1).encode()
        (site_dir / name).write_bytes(content)
        files[name] = _describe(content)

    others = [name for name in everything if name not in files]
    release = json.dumps(
        {"id": release_id, "files": files, "others": others}, sort_keys=True, separators=(",", ":")
    )
    (site_dir / RELEASE).write_bytes(release.encode())
    # The list is inside the worker, because a browser updates a worker only when its bytes change.
    (site_dir / "sw.js").write_bytes(f"var handbookRelease = {release};\n{worker}".encode())


def released_names(release: bytes) -> set[str]:
    """Every file that the build which wrote this `release.json` wrote; none if it is not ours."""
    try:
        listed = msgspec.json.decode(release, type=_Listing)
    except msgspec.DecodeError:
        return set()
    return {*listed.files, *listed.others}


def _describe(content: bytes) -> ReleaseFile:
    return {"size": len(content), "sha256": hashlib.sha256(content).hexdigest()}


def _with_versions(page: str, page_name: str, files: dict[str, ReleaseFile]) -> str:
    def versioned(match: re.Match[str]) -> str:
        tag, url = match.groups()
        name = posixpath.normpath(posixpath.join(posixpath.dirname(page_name), url))
        return f'{tag}{url}?v={files[name]["sha256"][:12]}"' if name in files else match.group()

    return _SCRIPT_OR_STYLE.sub(versioned, page)
