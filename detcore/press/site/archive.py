"""The teacher's copy: the site as one zip file, within limits that hosts and drives accept."""

import io
import zipfile
from pathlib import Path

from detcore.own_files import write_whole
from detcore.press.site.offline import RELEASE, released_names
from detcore.wording import InputError

MEGABYTE = 1_000_000
MAX_ZIP_BYTES = 60 * MEGABYTE
MAX_FILE_BYTES = 25 * MEGABYTE


def check_zip_place(archive: Path, site: Path) -> None:
    """Refuse before the build what would otherwise fail after it."""
    if archive.resolve().is_relative_to(site.resolve()):
        raise InputError(f"{archive} is inside the site's folder. Put the zip file elsewhere.")
    if archive.exists() and not _is_ours(archive):
        raise InputError(f"{archive} exists, and detcore did not write it. Choose another name.")


def _is_ours(archive: Path) -> bool:
    """Whether it holds a built site, and nothing that someone added."""
    try:
        with zipfile.ZipFile(archive) as opened:
            return set(opened.namelist()) <= released_names(opened.read(RELEASE))
    except (OSError, KeyError, zipfile.BadZipFile):
        return False


def write_zip(site: Path, archive: Path) -> None:
    """The same site always gives the same bytes. A refusal leaves any earlier file as it was."""
    names = sorted(released_names((site / RELEASE).read_bytes()))  # not what was put beside them
    files = {name: site / name for name in names if "/." not in f"/{name}"}
    sizes = {name: file.stat().st_size for name, file in files.items()}
    for name, size in sizes.items():
        _check_size(f"{name} in the site", size, MAX_FILE_BYTES, "Shrink or split it.")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as opened:
        for name, file in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # as Unix, readable
            opened.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    largest = sorted(sizes, key=lambda name: -sizes[name])[:3]
    mend = f"Shrink the site; its largest files are {', '.join(largest)}."
    _check_size(str(archive), packed.tell(), MAX_ZIP_BYTES, mend)
    archive.parent.mkdir(parents=True, exist_ok=True)
    write_whole(archive, packed.getvalue())


def _check_size(name: str, size: int, limit: int, mend: str) -> None:
    if size > limit:
        raise InputError(
            f"{name} comes to {size / MEGABYTE:.1f} MB, over the limit of "
            f"{limit / MEGABYTE:g} MB. {mend}"
        )
