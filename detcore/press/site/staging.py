"""Build beside the site and swap at the end, so that a failure leaves the last good site."""

import filecmp
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from detcore.downloads import cache_folder, content_key
from detcore.press.site.offline import RELEASE, released_names
from detcore.wording import InputError

_MARKER = ".handbook-site"
_MARKER_TEXT = b"detcore built this folder. The next build replaces the files in release.json.\n"


def claim(site: Path) -> None:
    """Mark the folder as one that builds may write to."""
    site.mkdir(parents=True, exist_ok=True)
    (site / _MARKER).write_bytes(_MARKER_TEXT)


def refuse_emptying(site: Path) -> None:
    """For a build in place, before which MkDocs deletes all that is not hidden."""
    _refuse_other_folder(site)
    if added := _added_files(site):
        raise InputError(
            f"{site / added[0]} was not written by a build, and this one would delete it. "
            "Move it into docs/, or run `detcore build`, which keeps such files."
        )


def _added_files(site: Path) -> list[str]:
    """What someone put into a built site, apart from the hidden files at its top."""
    if not (site / RELEASE).is_file():
        return []  # there is no site, or its build never finished
    ours = released_names((site / RELEASE).read_bytes())
    files = (path for path in site.rglob("*") if path.is_symlink() or path.is_file())
    names = (path.relative_to(site).as_posix() for path in files)
    return sorted(name for name in names if name not in ours and not name.startswith("."))


class Staging:
    """A `folder` to build in, which `publish` makes the site."""

    def __init__(self, site: Path) -> None:
        self.site = site.resolve()
        self._work = self.site.with_name(f".{self.site.name}.building")
        self.folder = self._work / "new"
        self._previous = self._work / "previous"

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Builds of one site take turns."""
        _refuse_other_folder(self.site)
        with FileLock(cache_folder() / "sites" / f"{content_key(bytes(self.site))}.lock"):
            self._tidy()
            self.folder.mkdir(parents=True)
            try:
                yield
            finally:
                self._tidy()

    def publish(self) -> None:
        _refuse_other_folder(self.site)
        claim(self.folder)
        for name in _added_files(self.site):
            theirs, ours = self.site / name, self.folder / name
            if not ours.exists():
                ours.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(theirs, ours, follow_symlinks=False)
            elif not filecmp.cmp(theirs, ours, shallow=False):
                raise InputError(
                    f"{theirs} was not written by a build, and this one would replace it. "
                    "Move it or delete it."
                )
        if self.site.exists():
            self.site.rename(self._previous)
        self.folder.rename(self.site)

    def _tidy(self) -> None:
        """Finish or undo a swap, even one that an earlier build was killed in the middle of."""
        if self._previous.exists() and not self.site.exists():
            self._previous.rename(self.site)
        for hidden in self._previous.glob(".*"):  # a .git or .nojekyll is the user's, as in MkDocs
            if not (self.site / hidden.name).exists():
                hidden.rename(self.site / hidden.name)
        if self._work.exists():
            shutil.rmtree(self._work)


def _refuse_other_folder(site: Path) -> None:
    if (site / _MARKER).is_file() or not site.exists():
        return
    if site.is_file() or any(site.glob("[!.]*")):
        raise InputError(
            f"{site} holds something that is not a built book, and a build would replace it. "
            "Give a new or empty folder as the site's folder."
        )
