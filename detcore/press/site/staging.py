"""Build beside the site and swap at the end, so that a failure leaves the last good site."""

import shutil
from pathlib import Path

from filelock import FileLock

from detcore.downloads import cache_folder, content_key
from detcore.wording import InputError

MARKER = ".handbook-site"
_MARKER_TEXT = b"This folder was built by detcore. The next build replaces all of it.\n"


def is_built_site(folder: Path) -> bool:
    return (folder / MARKER).is_file()


class Staging:
    """Holds the site's lock from `open` to `close`, so builds of one site take turns."""

    def __init__(self, site: Path) -> None:
        self.site = site.resolve()
        self._work = self.site.with_name(f".{self.site.name}.building")
        self.folder = self._work / "new"
        self._previous = self._work / "previous"
        self._lock = FileLock(cache_folder() / "sites" / f"{content_key(bytes(self.site))}.lock")

    def open(self) -> None:
        self._refuse_other_folder()
        self._lock.acquire()
        self._tidy()
        self.folder.mkdir(parents=True)

    def publish(self) -> None:
        self._refuse_other_folder()
        (self.folder / MARKER).write_bytes(_MARKER_TEXT)
        if self.site.exists():
            self.site.rename(self._previous)
        self.folder.rename(self.site)

    def close(self) -> None:
        if self._lock.is_locked:
            try:
                self._tidy()
            finally:
                self._lock.release()

    def _refuse_other_folder(self) -> None:
        if not self.site.exists() or is_built_site(self.site):
            return
        if self.site.is_file() or any(self.site.glob("[!.]*")):
            raise InputError(
                f"{self.site} holds something that is not a built handbook, and a build would "
                "replace it. Give a new or empty folder as the site's folder."
            )

    def _tidy(self) -> None:
        """Finish or undo a swap, even one that an earlier build was killed in the middle of."""
        if self._previous.exists() and not self.site.exists():
            self._previous.rename(self.site)
        for hidden in self._previous.glob(".*"):  # a .git or .nojekyll is the user's, as in MkDocs
            if not (self.site / hidden.name).exists():
                hidden.rename(self.site / hidden.name)
        if self._work.exists():
            shutil.rmtree(self._work)
